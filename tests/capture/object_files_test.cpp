#include "tests/capture/captures.h"

namespace cull::testing {
namespace {

using ::testing::HasSubstr;

CapturedObjects objects_in(const std::string& toml, const Files& files) {
  return parse_files(kDepthToml + kCameraToml + "[objects]\n" + toml, files).objects;
}

CapturedObjects objects_in_csv(const std::string& csv) {
  return objects_in("file = 'o.csv'", {{"o.csv", csv}});
}

Eigen::Vector3d placed(const CapturedObjects& objects, size_t object) {
  return objects.transforms.at(object) * objects.bounds[object].centre.homogeneous();
}

TEST(ObjectFiles, MixBoxesAndSpheresInATable) {
  const CapturedObjects objects = objects_in_csv(
      "\uFEFFName;Min X;Min Y;Min Z;Max X;Max Y;Max Z;x;y;z;radius;culled\r\n"
      "\"a;b\";0;0;0;2;4;6,5;;;;;no\r\n\r\n'=1+1;;;;;;;1;2;3;0,5;TRUE\r\n");
  EXPECT_THAT(objects.names, ::testing::ElementsAre("a;b", "=1+1"));
  EXPECT_EQ(objects.bounds[0].half_sizes, Eigen::Vector3d(1, 2, 3.25));
  EXPECT_TRUE(objects.bounds[0].is_drawn && !objects.bounds[0].is_sphere);
  EXPECT_TRUE(!objects.bounds[1].is_drawn && objects.bounds[1].is_sphere);
}

TEST(ObjectFiles, KeepRowsAndLinesInOrderAcrossThreads) {
  std::string csv = "x,y,z,radius,drawn\n";
  for (int row = 0; row < 17000; ++row)
    csv += fmt::format("{},0,0,1,1\n{}", row, row == 5 ? "# note\n\n" : "");
  const CapturedObjects objects = objects_in_csv(csv);
  ASSERT_EQ(objects.bounds.size(), 17000U);
  for (int row = 0; row < 17000; ++row) ASSERT_EQ(objects.bounds[row].centre.x(), row);
  EXPECT_THAT(refusal_of([&] { objects_in_csv(csv + "1,,0,1,1\n"); }),
              HasSubstr("o.csv: line 17004: center_y is missing"));
}

// Each turns a quarter about Z, doubles, and moves by (10, 20, 30).
TEST(ObjectFiles, AgreeOnEveryFormOfTransform) {
  const Eigen::Vector3d expected(6, 22, 36);
  const std::string sphere = bytes_of<float>({1, 2, 3, 1});
  const std::string record =
      "file = 'o.bin'\nstride = 16\n[objects.layout]\ncenter = 0\nradius = 12\ndrawn = 0\n";
  const Files matrices{
      {"rows-3x4", bytes_of<float>({0, -2, 0, 10, 2, 0, 0, 20, 0, 0, 2, 30})},
      {"rows-4x4", bytes_of<float>({0, -2, 0, 10, 2, 0, 0, 20, 0, 0, 2, 30, 0, 0, 0, 1})},
      {"columns-3x4", bytes_of<float>({0, 2, 0, -2, 0, 0, 0, 0, 2, 10, 20, 30})},
      {"columns-4x4", bytes_of<float>({0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1})}};
  const auto with_matrix = [&](const std::string& form, const std::string& bytes) {
    return objects_in(record + "transform = { file = 't.bin', matrix = '" + form + "' }",
                      {{"o.bin", sphere}, {"t.bin", bytes}});
  };
  for (const auto& [form, bytes] : matrices)
    EXPECT_EQ(placed(with_matrix(form, bytes), 0), expected) << form;
  EXPECT_THAT(refusal_of([&] { with_matrix("rows-4x4", matrices.at("columns-4x4")); }),
              HasSubstr("transposed"));

  EXPECT_EQ(placed(objects_in_csv("x,y,z,r,drawn,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23\n"
                                  "1,2,3,1,1,0,-2,0,10,2,0,0,20,0,0,2,30"),
                   0),
            expected);
  EXPECT_TRUE(
      placed(objects_in_csv("x,y,z,r,drawn,position_x,position_y,position_z,qx,qy,qz,qw,scale\n"
                            "1,2,3,1,1,10,20,30,0,0,0.7071,0.7071,2"),
             0)
          .isApprox(expected));
  const CapturedObjects by_mesh = objects_in(
      "file = 'o.bin'\nstride = 36\n[objects.layout]\nposition = 0\nscale = 12\nrotation = "
      "16\nmesh = 32\ndrawn = 32\n"
      "center = { file = 'm.bin', stride = 16, by_mesh = true }\n"
      "radius = { file = 'm.bin', stride = 16, offset = 12, by_mesh = true }",
      {{"o.bin", bytes_of<float>({10, 20, 30, 2, 0, 0, 1 / std::sqrt(2.0F), 1 / std::sqrt(2.0F)}) +
                     bytes_of<uint32_t>({1})},
       {"m.bin", std::string(16, '\0') + sphere}});
  EXPECT_TRUE(placed(by_mesh, 0).isApprox(expected));
}

/// The ids drawn among 34 objects.
std::vector<size_t> drawn_by(const std::string& toml, const std::string& name,
                             const std::string& bytes) {
  const CapturedObjects objects = objects_in(
      "file = 'o.bin'\nstride = 16\nlayout = { center = 0, radius = 12 }\n[drawn]\nfile = '" +
          name + "'\n" + toml,
      {{"o.bin", std::string(size_t{34} * 16, '\0')}, {name, bytes}});
  std::vector<size_t> drawn;
  for (size_t id = 0; id < objects.bounds.size(); ++id) {
    if (objects.bounds[id].is_drawn) drawn.push_back(id);
  }
  return drawn;
}

TEST(ObjectFiles, AgreeOnEveryFormOfDrawnSet) {
  const std::vector<size_t> expected{1, 33};
  std::string flags(34, '\0');
  flags[1] = flags[33] = 5;
  EXPECT_EQ(drawn_by("kind = 'flags'\ntype = 'u8'", "d.bin", flags), expected);
  EXPECT_EQ(drawn_by("kind = 'bits'", "d.bin", bytes_of<uint32_t>({2, 2})), expected);
  EXPECT_EQ(drawn_by("kind = 'ids'", "d.txt", "\uFEFFid\r\n33\r\n1\r\n"), expected);
  // A counter, two records, and an old one after them.
  EXPECT_EQ(drawn_by("kind = 'ids'\nstart = 4\nstride = 8\noffset = 4\ncount = { file = 'd.bin' }",
                     "d.bin", bytes_of<uint32_t>({2, 0, 33, 0, 1, 0, 7})),
            expected);
}

TEST(ObjectFiles, RefuseWhatDoesNotFit) {
  const auto drawn = [](const std::string& toml, const std::string& bytes) {
    return refusal_of([&] { drawn_by(toml, "d.bin", bytes); });
  };
  EXPECT_THAT(drawn("kind = 'flags'", std::string(40, '\0')),
              HasSubstr("d.bin: it has 10 flags, but 34 objects"));
  EXPECT_THAT(drawn("kind = 'bits'", "abcd"), HasSubstr("d.bin: it has 4 bytes, but needs 8"));
  EXPECT_THAT(drawn("kind = 'bits'", std::string(size_t{4} * 33, '\0') + bytes_of<uint32_t>({1})),
              HasSubstr("is its kind \"flags\"?"));
  EXPECT_THAT(drawn("kind = 'ids'\ncount = 1", bytes_of<uint32_t>({34})),
              HasSubstr("id 34, but there are 34 objects"));
  EXPECT_THAT(drawn("kind = 'ids'", "abcd"), HasSubstr("drawn.count is missing"));
  EXPECT_THAT(refusal_of([] {
                objects_in("file = 'o.bin'\nstride = 24\nlayout = { min = 0, max = 12 }",
                           {{"o.bin", std::string(50, '\0')}});
              }),
              HasSubstr("o.bin: it has 50 bytes"));
  EXPECT_THAT(refusal_of([] { objects_in_csv("x,y,z,r\n0,0,0,1"); }),
              HasSubstr("say what was drawn"));
  EXPECT_THAT(refusal_of([] { objects_in_csv("x,y,z,r,drawn\n0,0,0,-1,1"); }), HasSubstr("line 2"));
}

TEST(CaptureFile, GuessesNothing) {
  const auto refusal = [](const std::string& toml) {
    return refusal_of([&] { parse_files(toml, {}); });
  };
  EXPECT_THAT(refusal(kCameraToml + "[depth]\nfile = 'depth.npy'\norigin = 'top-left'"),
              HasSubstr("depth.encoding is missing"));
  EXPECT_THAT(refusal(kCameraToml + "[depth]\nfile = 'depth.npy'\nencoding = 'Reverse'"),
              HasSubstr("depth.origin is missing"));
  EXPECT_THAT(refusal(kCameraToml + "jiter = [0, 0]"),
              HasSubstr("line 3: camera.jiter is not known"));
  EXPECT_THAT(refusal("format = 2\nnovelty = 1"), HasSubstr("reads capture format 1"));
}

}  // namespace
}  // namespace cull::testing
