#include "libcull/analysis/golden/golden.h"

#include <gmock/gmock.h>

#include <bit>

#include "libcull/analysis/golden/golden_cases.h"
#include "libcull/analysis/golden/golden_file.h"
#include "libcull/io/output_file.h"
#include "libcull/report/golden/golden_report.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::filesystem::path kOwnCases = CULLCHECK_SOURCE "/tests/golden/cases";

class OwnGoldens : public ::testing::TestWithParam<BackendKind> {};

TEST_P(OwnGoldens, AreReproducedBitForBit) {
  const auto reports =
      run_golden_folder({.folder = kOwnCases, .out = "golden-failures", .backend = GetParam()});
  EXPECT_EQ(reports.size(), 5);
  EXPECT_THAT(golden_text(reports), HasSubstr("PASS"));
}

INSTANTIATE_TEST_SUITE_P(Backends, OwnGoldens,
                         ::testing::Values(BackendKind::cpu, BackendKind::vulkan));

std::vector<Snapshot> snapshots_in(const std::filesystem::path& file) {
  std::vector<Snapshot> snapshots;
  GoldenReader reader(file);
  while (std::optional<Snapshot> snapshot = reader.next()) snapshots.push_back(*snapshot);
  return snapshots;
}

void store(const std::vector<Snapshot>& snapshots, const std::filesystem::path& file) {
  std::string bytes = golden_heading();
  for (const Snapshot& snapshot : snapshots) bytes += golden_record(snapshot);
  write_file(file, bytes);
}

class TamperedGolden : public ::testing::Test {
 protected:
  [[nodiscard]] GoldenReport check(const std::vector<Snapshot>& snapshots) const {
    store(snapshots, file);
    return run_golden_case(GoldenAction::check, job, file, folder.path() / "pictures");
  }

  const GoldenCase own = read_golden_case(kOwnCases / "two-phase.toml");
  const Job job{own.job};
  const std::vector<Snapshot> original = snapshots_in(own.golden());
  const TempFolder folder;
  const std::filesystem::path file = folder.path() / "case.golden";
};

TEST_F(TamperedGolden, OneBitOfOneTexelIsCaughtInEveryLayer) {
  ASSERT_TRUE(check(original).passes());
  ASSERT_EQ(original[2].layers.size(), 2 + 8 + 1);  // 96 halves seven times.
  for (size_t index = 0; index < original[2].layers.size(); ++index) {
    std::vector<Snapshot> changed = original;
    SnapshotLayer& layer = changed[2].layers[index];
    const uint32_t place = layer.words.size() * 2 / 3;
    layer.words[place] ^= 1;
    store(changed, file);

    const GoldenComparison comparison = check_golden(job, file);
    EXPECT_FALSE(comparison.passes());
    EXPECT_EQ(comparison.differing_views, 1);
    const GoldenMismatch mismatch = comparison.mismatch.value_or(GoldenMismatch());
    EXPECT_EQ(mismatch.frame, 2);
    ASSERT_EQ(mismatch.changes.size(), 1);
    EXPECT_EQ(mismatch.changes[0].expected, layer);
    EXPECT_THAT(mismatch.changes[0].places, ElementsAre(place));
  }
}

TEST_F(TamperedGolden, AFailureNamesTheTexelAndLeavesPicturesUntilItIsMended) {
  std::vector<Snapshot> changed = original;
  changed[1].layers[4].words[24 * 9 + 5] += 1;
  const GoldenReport report = check(changed);
  EXPECT_THAT(report.details,
              ElementsAre("in 1 of 4 views, first in frame 1",
                          HasSubstr("pyramid level 2: 1 of 336 changed; the first, at 5,9,")));
  ASSERT_EQ(report.pictures.size(), 3);
  for (const auto& picture : report.pictures) EXPECT_EQ(contents_of(picture).substr(1, 3), "PNG");

  EXPECT_TRUE(check(original).passes());
  EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "pictures"));
}

TEST_F(TamperedGolden, MoreOrFewerFramesFail) {
  std::vector<Snapshot> changed = original;
  changed.push_back(changed.back());
  EXPECT_THAT(check(changed).details, ElementsAre(HasSubstr("only the golden has it")));
  changed.resize(3);
  EXPECT_THAT(check(changed).details, ElementsAre(HasSubstr("the golden ends before it")));
}

TEST_F(TamperedGolden, DamageIsAnErrorThatAcceptingMends) {
  const std::string whole = contents_of(own.golden());
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 4;
  for (const std::string& bytes :
       {whole.substr(0, whole.size() - 1), flipped, whole + "junk", std::string()}) {
    write_file(file, bytes);
    EXPECT_THROW(check_golden(job, file), InputError);
    EXPECT_TRUE(accept_golden(job, file).is_missing);
    EXPECT_EQ(snapshots_in(file), original);
  }
}

TEST(Snapshots, HoldWhatCanBeWorkedOutByHand) {
  Scene scene;
  add_wall(scene, {0, 0, 32, 64}, 5);
  add_wall(scene, {8, 8, 12, 12}, 20);
  std::vector<Snapshot> taken;
  take_snapshots(Job(small_job(), scene, still_path(1)),
                 [&](Snapshot snapshot) { taken.push_back(std::move(snapshot)); });
  ASSERT_EQ(taken.size(), 1);
  const std::vector<SnapshotLayer>& layers = taken[0].layers;
  ASSERT_EQ(layers.size(), 2 + 7 + 1);
  EXPECT_EQ(layers[0].words[64 * 10 + 31], 0);
  EXPECT_EQ(layers[0].words[64 * 10 + 32], raster::kNoId);
  const uint32_t wall = layers[1].words[64 * 10 + 31];
  EXPECT_FLOAT_EQ(std::bit_cast<float>(wall), 0.1F / 5);
  EXPECT_THAT(layers[2 + 5].words, ElementsAre(wall, 0, wall, 0));
  EXPECT_THAT(layers.back().words, ElementsAre(static_cast<uint32_t>(Verdict::drawn),
                                               static_cast<uint32_t>(Verdict::occluded)));
}

TEST(Snapshots, HoldThePyramidThatAUsersShaderReads) {
  const auto layers_of = [](const std::string& recipe) {
    Scene scene;
    add_wall(scene, {0, 0, 40, 64}, 5);
    std::vector<SnapshotLayer> layers;
    take_snapshots(Job(small_job(recipe), scene, still_path(1)),
                   [&](Snapshot snapshot) { layers = std::move(snapshot.layers); });
    return layers;
  };
  EXPECT_EQ(layers_of(CULLCHECK_SOURCE "/examples/shaders/sphere/recipe.toml"),
            layers_of("two-phase"));
}

TEST(Snapshots, OfNothingAreNotAccepted) {
  Scene scene;
  add_wall(scene, {200, 0, 232, 64}, 5);
  const TempFolder folder;
  EXPECT_THROW(accept_golden(Job(small_job(), scene, still_path(1)), folder.path() / "a.golden"),
               InputError);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace cull::testing
