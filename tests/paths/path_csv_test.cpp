#include "libcull/io/path_csv.h"

#include <random>

#include "libcull/io/csv_writer.h"
#include "tests/paths/path_support.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

const std::string kHeader = "time,eye_x,eye_y,eye_z,target_x,target_y,target_z";

std::string path_refusal(const std::string& text) {
  return refusal_of([&] { parse_path(text); });
}

TEST(PathCsv, ReadsEveryColumn) {
  const Path path = parse_path(
      kHeader +
      ",up_x,up_y,up_z,fov,ortho_height,near,far,cut,view,width,height,render_scale,jitter_x,"
      "jitter_y\n"
      "0.5,1,2,3,4,5,6,0,0,1,70,,0.25,90,1,left,640,360,0.5,0.125,-0.25\n"
      "0.5,1,2,3,4,5,6,,,,,20,-5,inf,0,sun\n"
      "2,1,2,3,4,5,6,,,,,0,,,,Left\n");
  ASSERT_EQ(path.size(), 2);
  ASSERT_EQ(path[0].shots.size(), 2);
  EXPECT_EQ(path[0].view, "left");
  const Shot& shot = path[0].shots[0];
  EXPECT_EQ(shot.time, 0.5);
  EXPECT_EQ(shot.eye, Vector3d(1, 2, 3));
  EXPECT_EQ(shot.target, Vector3d(4, 5, 6));
  EXPECT_EQ(shot.up, Vector3d(0, 0, 1));
  EXPECT_EQ(shot.lens.fov_degrees, 70);
  EXPECT_EQ(shot.lens.near, 0.25);
  EXPECT_EQ(shot.lens.far, 90);
  EXPECT_TRUE(shot.cut);
  EXPECT_EQ(shot.size, (Size{640, 360}));
  EXPECT_EQ(shot.render_scale, 0.5);
  EXPECT_EQ(shot.jitter, Vector2d(0.125, -0.25));

  const Shot& plain = path[0].shots[1];
  EXPECT_FALSE(plain.up || plain.lens.near || plain.lens.orthographic || plain.cut || plain.size);
  EXPECT_EQ(plain.lens.fov_degrees, 60);
  EXPECT_EQ(plain.line, 4);
  EXPECT_TRUE(path[1].shots[0].lens.orthographic);
  EXPECT_EQ(path[1].shots[0].lens.ortho_height, 20);
}

TEST(PathCsv, SavedAnyWayReadsAsTheCleanFile) {
  const std::string clean = kHeader + ",cut\n0,1234.5,1.125,0,0,2,-1,\n0.5,-2000,1,0,0,2,-1,1\n";
  ASSERT_EQ(format_path(parse_path(clean)), clean);
  const std::string semicolons = "time;eye_x;eye_y;eye_z;target_x;target_y;target_z;cut\n";
  const std::string tabs =
      "Time (s)\tEye X\tEyeY\teye.z\tTARGET_X\ttarget_y\ttarget_z [m]\tCut\t\n";
  const std::string reordered =
      "note,cut,target_z,target_y,target_x,eye_z,eye_y,eye_x,time,year,_nearr\n";
  const std::vector<std::string> variants{
      "\uFEFF" + kHeader + ",cut\r\n0,1234.5,1.125,0,0,2,-1,0\r\n0.5,-2000,1,0,0,2,-1,1",
      kHeader + ",cut\r0,1234.5,1.125,0,0,2,-1\r0.5,-2000,1,0,0,2,-1,yes\r",
      semicolons + "0;1234,5;1,125;0;0;2;-1;FALSE\n0,5;-2000;1;0;0;2;-1;TRUE\n",
      "sep=;\n" + semicolons + "0;1.234,5;1,125;0;0;2;-1;\n0,5;-2.000;1;0;0;2;-1;1,00\n",
      semicolons + "0;1\u00A0234,5;1,125;0;0;2;-1;\n0,5;\u22122 000;1;0;0;2;-1;1\n",
      semicolons + "0;1'234.5;1.125;0;0;+2;-1;\n5E-01;-2'000;1;0;0;2;-1;1\n",
      kHeader + ",cut\n0,\"1,234.5\",1.125,0,0,2,-1,\n.5,\"-2,000\",1,0,0,2,-1,1\n",
      kHeader + ",cut\n0,\"1234,5\",\"1,125\",0,0,2,-1,\n\"0,5\",-2000,1,0,0,2,-1,1\n",
      tabs + "0\t1234.5\t1.125\t0\t0\t2\t-1\t\t\n0.5\t-2000\t1\t0\t0\t2\t-1\t1\t\n",
      "\"Walk, take 2,,\ntime,12:00\n\n# " + kHeader +
          ",cut\n,,,\n 0 , 1234.5 ,\" 1.125 \",0,0,2,-1, \n\n# turn,,\n"
          "0.5,-2000,1,0,0,2,-1,1\n,,\n",
      reordered +
          "\"two\r\nlines, \"\"a\"\"\",,-1,2,0,0,1.125,1234.5,0,1,1\n"
          "#2 is 5\" wide,1,-1,2,0,0,1,-2000,0.5,2,2\n",
      kHeader + ",cut\n0,1234.5,1.125,0,0,2,-1\n" + kHeader + ",cut\n0.5,-2000,1,0,0,2,-1,1\n",
  };
  for (const std::string& saved : variants) {
    std::string read;
    EXPECT_EQ(refusal_of([&] { read = format_path(parse_path(saved)); }), kNotRefused) << saved;
    EXPECT_EQ(read, clean) << saved;
  }
}

TEST(PathCsv, WhatCouldBeMisreadNamesItsLineAndCause) {
  const std::string row = "\n0,0,0,0,0,0,-1";
  const std::string semicolons = "time;eye_x;eye_y;eye_z;target_x;target_y;target_z\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1: found no header"},
      {row, "line 1: found no header"},
      {"title\n" + kHeader + "\n\n", "line 2: no rows follow"},
      {kHeader.substr(5) + "\n0,0,0,0,0,-1", "line 1: there is no time column"},
      {"time,eye_x,eye_y,eye_z\n0,0,0,0", "line 1: target_x is missing"},
      {kHeader + ",naer" + row + ",1", "line 1: column 'naer' looks like 'near'"},
      {kHeader + ",fov_x" + row + ",90", "column 'fov_x' looks like 'fov'"},
      {kHeader + ",cameraFar" + row + ",9", "column 'cameraFar' looks like 'far'"},
      {kHeader + ",fov (rad)" + row + ",1", "column 'fov (rad)' must be in degrees"},
      {kHeader + ",Eye X" + row + ",1", "line 1: columns 2 and 8 are both 'eye_x'"},
      {kHeader + ",up_y" + row + ",1", "line 2: up_x is missing, though up_y is given"},
      {kHeader + ",up_x,up_y,up_z" + row + ",0,0,0", "line 2: up is 0,0,0"},
      {kHeader + "\n0,1,5,0,0,0,0,-1", "line 2: the row has 8 cells and the header names 7"},
      {kHeader + ",\n0,1,5,0,0,0,0,-1", "line 2: the row has 8 cells"},
      {kHeader + "\n0,0,0,0,0,0", "line 2: target_z is missing"},
      {semicolons + "0;1,234;0;0;0;0;-1", "line 2: eye_x is '1,234', which may hold decimals"},
      {semicolons + "0,5;1.234;0;0;0;0;-1", "line 2: eye_x is '1.234', which may hold"},
      {semicolons + "0;1,23,4;0;0;0;0;-1", "line 2: eye_x is '1,23,4', which is not a number"},
      {kHeader + "\r\n\r\n0,nan,0,0,0,0,-1", "line 3: eye_x is 'nan', which is not a number"},
      {kHeader + row + "\n#REF!,0,0,0,0,0,-1", "line 3: time is '#REF!'"},
      {kHeader + "\n0,inf,0,0,0,0,-1", "line 2: the eye holds inf, past the limit"},
      {kHeader + "\n1,0,0,0,0,0,-1" + row, "line 3: time goes back from 1 to 0"},
      {kHeader + row + "\n1,3,4,5,3,4,5", "line 3: the target equals the eye"},
      {kHeader + ",cut" + row + ",2", "line 2: cut is '2', but must be 1, 0"},
      {kHeader + ",fov" + row + ",180", "line 2: fov is 180"},
      {kHeader + ",near" + row + ",0", "line 2: near is 0, but must be above 0"},
      {kHeader + ",near,far" + row + ",2,1", "line 2: far is 1, but must be beyond near"},
      {kHeader + ",near,far" + row + ",1,1.000000000000002", "but must be beyond near"},
      {kHeader + ",window_left,window_bottom,window_right,window_top" + row +
           ",1,0,1.000000000000002,1",
       "line 2: the window's right must be beyond its left"},
      {kHeader + ",width,height" + row + ",8193,8", "past the limit of 8192"},
      {kHeader + ",width,height" + row + ",1.92,8", "whole numbers of pixels"},
      {kHeader + ",render_scale" + row + ",75", "line 2: the render scale is 75"},
      {kHeader + ",note" + row + ",\"a" + row + ",b", "line 2: a quote opens here"},
      {kHeader + ",note" + row + ",\"a" + row + ",\"b\"", "line 2: a quote opens here"},
      {kHeader + ",note" + row + ",\"a\nb\"\nx,0,0,0,0,0,-1", "line 4: time is 'x'"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(path_refusal(text), HasSubstr(message)) << text;
  }
}

TEST(PathCsv, RefusesTooManyRowsOrViews) {
  std::string text = kHeader + ",view\n";
  for (uint64_t view = 0; view <= kViewLimit.most; ++view) {
    text += fmt::format("0,0,0,0,0,0,-1,{}\n", view);
  }
  EXPECT_THAT(path_refusal(text), HasSubstr("257 views is past the limit of 256"));
  // The rows are counted before any becomes a shot, or the views would be refused first.
  for (uint64_t row = 0; row < kPathRowLimit.most; ++row) text += "0\n";
  EXPECT_THAT(path_refusal(text), HasSubstr("path rows is past the limit of 1048576"));
}

TEST(PathCsv, MessagesNameTheFile) {
  const TempFolder folder;
  EXPECT_THAT(refusal_of([&] { read_path(folder.path() / "absent.csv"); }),
              HasSubstr("absent.csv: cannot be read: No such file"));
  EXPECT_THAT(refusal_of([&] { read_path(folder.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal_of([&] { read_path(folder.write("bad.csv", kHeader + "\nx")); }),
              HasSubstr("bad.csv: line 2: time is 'x'"));
}

TEST(PathCsv, RoundTripsExactly) {
  std::mt19937 random(1);
  const auto any = [&] { return std::uniform_real_distribution(1e-3, 2.0)(random); };
  Path path;
  for (const char* view : {"", "=1+1", "'=2", "a,\"b\"\r\nc", " padded ", "#1"}) {
    Shot full{any(), {any(), -any(), 1e9 * any()}, {any(), any(), 1e-9 * any()}};
    full.up = Vector3d(any(), any(), any());
    full.lens = {.orthographic = true, .near = -any(), .far = any()};
    full.lens.window.emplace(Vector2d(-any(), -any()), Vector2d(any(), any()));
    full.cut = full.mirrored = true;
    full.size = Size{33, 17};
    full.render_scale = any();
    full.jitter = Vector2d(any(), any());
    path.push_back({view, {full, {.time = 3.125, .lens = {.fov_degrees = any()}}}});
  }
  const TempFolder folder;
  write_path(path, folder.path() / "walk.csv");
  const Path read = read_path(folder.path() / "walk.csv");

  const auto fields = [](const Shot& shot) {
    const Lens& lens = shot.lens;
    const Eigen::AlignedBox2d window = lens.window.value_or(Eigen::AlignedBox2d());
    return std::tuple(shot.time, shot.eye, shot.target, shot.up, shot.cut, shot.mirrored, shot.size,
                      shot.render_scale, shot.jitter, lens.orthographic, lens.fov_degrees,
                      lens.near, lens.far, window.min(), window.max());
  };
  ASSERT_EQ(read.size(), path.size());
  for (size_t track = 0; track < path.size(); ++track) {
    EXPECT_EQ(read[track].view, path[track].view);
    ASSERT_EQ(read[track].shots.size(), 2);
    for (size_t row = 0; row < 2; ++row) {
      EXPECT_TRUE(fields(read[track].shots[row]) == fields(path[track].shots[row]));
    }
  }
}

TEST(CsvWriter, KeepsTextAsText) {
  for (const auto& [text, cell] : {std::pair{"wall-2", "wall-2"},
                                   {"", ""},
                                   {"=1+1", "'=1+1"},
                                   {"-x", "'-x"},
                                   {"@a,b", "\"'@a,b\""},
                                   {"a,\"b\"", "\"a,\"\"b\"\"\""},
                                   {"a;b", "\"a;b\""},
                                   {"a\nb", "\"a\nb\""}}) {
    std::string row = "1,";
    append_csv_text(row, text);
    EXPECT_EQ(row, std::string("1,") + cell);
  }
}

TEST(PathCsv, ReadsTheReferenceWalks) {
  SKIP_WITHOUT_DATA();
  for (const std::string name : {"auster", "city", "dungeon", "duplex", "oaks", "tokyo"}) {
    const auto file = data_folder() / "scenes" / (name + ".path.csv");
    std::string text = contents_of(file);
    std::erase(text, '\r');
    EXPECT_EQ(format_path(read_path(file)), text);
  }
}

}  // namespace
}  // namespace cull::testing
