#include <gmock/gmock.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <set>

#include "libcull/report/explain_report.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/run_outputs.h"
#include "libcull/scene/error.h"
#include "tests/report/flat_scene.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

namespace fs = std::filesystem;
using pictures::Colour;
using pictures::Figure;
using pictures::Image;

void run_into(const FlatScene& flat, const fs::path& folder) {
  const auto job = flat.job();
  RunOutputs outputs(*job, {.folder = folder});
  outputs.commit(job->run(outputs.observers()), "cullcheck");
}

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

Image decoded(const fs::path& path) {
  int width = 0;
  int height = 0;
  int channels = 0;
  stbi_uc* bytes = stbi_load(path.c_str(), &width, &height, &channels, 3);
  if (bytes == nullptr) throw std::runtime_error("not a PNG: " + path.string());
  Image image(width, height, {});
  std::copy_n(bytes, 3 * width * height, &image.at(0, 0).red);
  stbi_image_free(bytes);
  return image;
}

int count_of(const Image& image, Colour colour) {
  const Colour* first = &image.at(0, 0);
  return static_cast<int>(std::count(first, first + image.width() * image.height(), colour));
}

/// The figures of the last frame and recipe.
std::map<std::string, Figure> figures_of(const FlatScene& flat, UpAxis up = UpAxis::y) {
  struct Collector final : Observer {
    void on_judged(const JudgedView& judged) override {
      for (auto& [name, figure] : pictures::frame_figures(judged, up))
        figures[name] = std::move(figure);
    }
    UpAxis up = UpAxis::y;
    std::map<std::string, Figure> figures;
  } collector;
  collector.up = up;
  static_cast<void>(flat.job()->run({&collector}));
  return std::move(collector.figures);
}

constexpr int kZoom = 20;  // Of a 64-pixel view.

TEST(Pictures, ShowWhatTheRecipeDidAtEachPixel) {
  const auto figures = figures_of(slit_scene({"mip.offset=-1", "occluders.source=all"}));
  EXPECT_EQ(count_of(figures.at("difference").body, pictures::kLost), 16 * kZoom * kZoom);

  const Figure& overdraw = figures.at("overdraw");
  EXPECT_EQ(count_of(overdraw.body, overdraw.legend[0].colour), 4 * 60 * kZoom * kZoom);
  EXPECT_EQ(count_of(overdraw.body, overdraw.legend[2].colour), (48 + 16) * kZoom * kZoom);

  // The top edge of the hidden object's box, and the slit's side.
  const Image& boxes = figures.at("boxes").body;
  const auto strongest = [&](int x, int y, uint8_t Colour::* channel, uint8_t Colour::* other) {
    int lead = 0;
    for (const int back : {0, 1}) {
      const Colour& colour = boxes.at(x * kZoom - back, y * kZoom - back);
      lead = std::max(lead, colour.*channel - colour.*other);
    }
    return lead;
  };
  EXPECT_GT(strongest(42, 40, &Colour::red, &Colour::green), 100);
  EXPECT_GT(strongest(20, 50, &Colour::green, &Colour::red), 100);
  EXPECT_EQ(figures.at("boxes").legend[1].meaning, "occluded (2)");
  EXPECT_EQ(figures.at("mips").legend[1].meaning, "level 3 (1)");
}

TEST(Pictures, ShowTheEdgesThatAPyramidDrops) {
  FlatScene flat({65, 64});
  flat.add("wall", 0, 0, 65, 64, 10);
  EXPECT_EQ(count_of(figures_of(flat).at("pyramid").body, pictures::kRed), 0);
  flat.options.overrides = {"pyramid.odd_edge=drop"};
  // A column on each of six levels, magnified seven times.
  EXPECT_EQ(count_of(figures_of(flat).at("pyramid").body, pictures::kRed), 6 * 64 * 7 * 7);
}

TEST(Pictures, LookDownTheScenesUpAxis) {
  // The walls are edge-on from +Y, and face +Z.
  const auto sky_in_map = [](UpAxis up) {
    const Image map = figures_of(slit_scene(), up).at("above").body;
    return 1.0 * count_of(map, map.at(0, 0)) / (map.width() * map.height());
  };
  EXPECT_GT(sky_in_map(UpAxis::y), 0.98);
  EXPECT_LT(sky_in_map(UpAxis::z), 0.9);
}

TEST(Pictures, KeepOneLostPixelWhenTheViewIsReduced) {
  const pictures::Viewfinder finder = pictures::Viewfinder::of_whole({8192, 8192}, {100, 100});
  for (const uint16_t place : {0, 1, 4000, 8191}) {
    Image image(100, 100, pictures::kBlack);
    pictures::mark_lost(image, finder, std::vector<SamplePlace>{{place, place, 0}});
    EXPECT_EQ(count_of(image, pictures::kLost), 1) << place;
  }
}

TEST(Pictures, AreMadeForTheSmallestAndThinnestViews) {
  for (const Size size : {Size{1, 1}, Size{8192, 1}, Size{1, 3000}}) {
    FlatScene flat(size);
    flat.add("wall", 0, 0, 9000, 9000, 10);
    flat.options.timeline.samples = 4;
    const auto figures = figures_of(flat);
    const Figure& overdraw = figures.at("overdraw");
    EXPECT_EQ(count_of(overdraw.body, overdraw.legend[1].colour),
              overdraw.body.width() * overdraw.body.height());
    EXPECT_EQ(count_of(figures.at("mips").body, pictures::kPaper), 0);
  }
}

TEST(Pictures, AreOfThePopsThatTheResultLists) {
  FlatScene flat = slit_scene({"mip.offset=-1"});
  for (int i = 0; i < 10; ++i) {
    const auto top = static_cast<float>(16 + 4 * i);
    flat.add("", static_cast<float>(12 + i % 4), top, 30, top + static_cast<float>(1 + i % 3), 20);
  }
  const std::vector<double> shifts{0, 2, 5, 0, 40, 1, 7, 3};
  flat.path = {flat.track(shifts, "b"), flat.track({shifts.rbegin(), shifts.rend()}, "a")};
  const std::vector<Pop> pops = flat.job()->run().recipes[0].worst_pops;
  ASSERT_GT(pops.size(), 20U);
  for (size_t i = 0; i < pops.size(); ++i) {
    const std::shared_ptr<const Loss>& loss = pops[i].loss;
    ASSERT_EQ(loss != nullptr, i < 8) << i;
    if (!loss) continue;
    EXPECT_EQ(loss->false_cull.lost.size(), pops[i].worst.pixels) << i;
    EXPECT_EQ(flat.path[loss->view_index].view, pops[i].worst.view) << i;
    EXPECT_EQ(loss->false_cull.item, pops[i].worst.object) << i;
  }
}

TEST(PictureFiles, ARerunRemovesOnlyItsOwnStalePictures) {
  const TempFolder out;
  run_into(slit_scene({"mip.offset=-1"}), out.path());
  const fs::path failure = out.path() / "two-phase.false-cull-1.png";
  const int swatch = 16 * 16;
  EXPECT_GT(count_of(decoded(failure), pictures::kLost), 2 * swatch);

  fs::copy_file(failure, out.path() / "for-my-lead.png");
  out.write("two-phase.false-cull-2.png", "mine");
  out.write("two-phase.mips.png", contents_of(out.path() / "two-phase.mips.png") + "edited");
  FlatScene passing = slit_scene();
  passing.options.recipes = {"frustum"};
  run_into(passing, out.path());
  EXPECT_THAT(files_in(out.path()),
              ::testing::UnorderedElementsAre(
                  "result.json", "report.html", "junit.xml", "for-my-lead.png",
                  "two-phase.false-cull-2.png", "two-phase.mips.png", "frustum.above.png",
                  "frustum.boxes.png", "frustum.difference.png", "frustum.overdraw.png"));
}

TEST(PictureFiles, ShowAnObjectLostAtOnlyALaterSample) {
  const TempFolder out;
  FlatScene flat;
  flat.add("wall", 0, 0, 20.75F, 64, 10);  // Of four samples, only the second is at x 7/8.
  flat.add("wall", 21, 0, 64, 64, 10);
  flat.add("peeper", 14, 8, 30, 12, 20);
  flat.options.timeline.samples = 4;
  flat.options.overrides = {"pyramid.first_sample_only=true"};
  run_into(flat, out.path());
  const Image picture = decoded(out.path() / "two-phase.false-cull-1.png");
  // Only the orange of the culled object is this warm in the lower close-up.
  int warm = 0;
  for (int y = picture.height() / 2; y < picture.height(); ++y) {
    const Colour& colour = picture.at(picture.width() - 16 - 300, y);
    warm += colour.red > colour.blue + 100 ? 1 : 0;
  }
  EXPECT_GT(warm, 0);
}

TEST(PictureFiles, AFailureToWriteOneLeavesTheFolderAsItWas) {
  const TempFolder out;
  out.write("result.json", "earlier");
  fs::create_directory(out.path() / "two-phase.false-cull-1.png");
  EXPECT_THROW(run_into(slit_scene({"mip.offset=-1"}), out.path()), InputError);
  EXPECT_EQ(contents_of(out.path() / "result.json"), "earlier");
  EXPECT_EQ(files_in(out.path()).size(), 2U);
}

TEST(PictureFiles, HaveSafeAndDistinctNames) {
  const TempFolder out;
  FlatScene flat = slit_scene();
  flat.options.recipes = {out.write("r.toml", "format = 1\nname = '../R'\nmethod = 'frustum'\n")};
  flat.path = {flat.track({0}, "-é/L"), flat.track({0}, "-é/l")};
  run_into(flat, out.path() / "run");
  EXPECT_THAT(files_in(out.path() / "run"),
              ::testing::IsSupersetOf({"___r.____l.boxes.png", "___r.____l-2.boxes.png"}));
}

TEST(PictureFiles, AnExplanationMarksItsCulprit) {
  const TempFolder out;
  const auto red_in_picture = [&](const FlatScene& flat) {
    const auto job = flat.job();
    const auto paths = write_explanation_pictures(*job, explain(*job, {.object = "2"}), out.path());
    EXPECT_EQ(paths.at(0).filename(), "two-phase.explain-frame-0-object-2.png");
    return count_of(decoded(paths.at(0)), pictures::kRed);
  };
  EXPECT_GT(red_in_picture(slit_scene({"mip.offset=-1"})), 1000);
  EXPECT_EQ(red_in_picture(slit_scene()), 0);
}

}  // namespace
}  // namespace cull::testing
