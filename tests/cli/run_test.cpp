#include <gmock/gmock.h>

#include "tests/cli/command.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kRun = "run level.glb --path walk.csv --size 64x64 ";

TEST_F(Command, PassesASafeRecipe) {
  const Finished run = cullcheck(kRun);
  EXPECT_EQ(run.code, 0);
  EXPECT_THAT(run.out,
              StartsWith("PASS  two-phase: no false cull, cull rate 25.0%, efficiency 100.0%"));
}

TEST_F(Command, PrintsOnlyTheResultAsJson) {
  const Finished run = cullcheck(kRun + "--json --frames 3 --set mip.offset=-1 --out out");
  EXPECT_EQ(run.code, 1);
  EXPECT_EQ(run.out, contents_of(folder.path() / "out/result.json"));
  const nlohmann::json expected = nlohmann::json::parse(R"({
    "format": 1, "frames": 3, "size": [64, 64], "backend": "cpu",
    "recipes": [{"name": "two-phase", "in_frustum": 12, "visible": 9, "hidden": 3, "marginal": 0,
                 "drawn": 6, "occluded": 6, "false_culls": 3, "false_cull_pixels": 12, "missed_culls": 0,
                 "cull_rate": 0.5, "efficiency": 1.0, "false_cull_causes": {"footprint": 3}}]})")
                                      .flatten();
  const nlohmann::json actual = run.json().flatten();
  for (const auto& entry : expected.items())
    EXPECT_EQ(actual.value(entry.key(), nlohmann::json()), entry.value()) << entry.key();
}

TEST_F(Command, PrintsACommandThatReplaysEachFailure) {
  std::filesystem::rename(folder.path() / "level.glb", folder.path() / "it's $(a) level.glb");
  const Finished run = cullcheck("run " + shell_word("it's $(a) level.glb") +
                                 " --path walk.csv --size 64x64 --set mip.offset=-1 --json");
  const Finished explained = shell(run.json()["recipes"][0]["pops"]["worst"][0]["explain"]);
  EXPECT_EQ(explained.code, 1) << explained.err;
  EXPECT_THAT(explained.out, HasSubstr("footprint"));
}

TEST_F(Command, WritesARowForEachRecipeFrameAndObject) {
  EXPECT_EQ(
      cullcheck(
          kRun +
          "--recipe two-phase --recipe frustum --set mip.offset=-1 --range 1..1 --table t.csv")
          .code,
      1);
  EXPECT_EQ(contents_of(folder.path() / "t.csv"),
            "recipe,frame,view,object,name,node,primitive,instance,pixels,truth,verdict,cause\n"
            "two-phase,1,,0,,0,0,0,320,visible,drawn,\n"
            "two-phase,1,,1,,1,0,0,3712,visible,drawn,\n"
            "two-phase,1,,2,\"'=1+1 a,\"\"b\"\"\",2,0,0,4,visible,occluded,footprint\n"
            "two-phase,1,,3,,3,0,0,0,hidden,occluded,\n"
            "frustum,1,,0,,0,0,0,320,visible,drawn,\n"
            "frustum,1,,1,,1,0,0,3712,visible,drawn,\n"
            "frustum,1,,2,\"'=1+1 a,\"\"b\"\"\",2,0,0,4,visible,drawn,\n"
            "frustum,1,,3,,3,0,0,0,hidden,drawn,bypass\n");
}

TEST_F(Command, ReportsClustersAndTheirObjects) {
  const Finished run = cullcheck(
      "run city --size 160x90 --range 0..0 --unit cluster --json --table o.csv --cluster-table "
      "c.csv");
  const nlohmann::json recipe = run.json()["recipes"][0];
  EXPECT_GT(recipe["in_frustum"], 2 * recipe["by_object"]["in_frustum"].get<int>());
  EXPECT_EQ(std::stoi(shell("grep -c ,visible, o.csv").out), recipe["by_object"]["visible"]);
  EXPECT_EQ(std::stoi(shell("grep -c ,visible, c.csv").out), recipe["visible"]);
}

TEST_F(Command, FailsBelowAMinimumEfficiencyAndSaysWhenNothingWasCulled) {
  EXPECT_EQ(cullcheck(kRun + "--min-efficiency 1").code, 0);
  const Finished run = cullcheck(kRun + "--min-efficiency 0.5 --set bypass.distance=99");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("below the minimum"), HasSubstr("culled nothing hidden")));
}

TEST_F(Command, RunsWithoutAPath) {
  EXPECT_EQ(cullcheck("run level.glb --size 64x64").code, 0);
}

TEST_F(Command, RunsAnEditedCopyOfARecipe) {
  ASSERT_EQ(cullcheck("recipes two-phase --set mip.offset=-1 > mine.toml").code, 0);
  EXPECT_EQ(cullcheck(kRun + "--recipe mine.toml").code, 1);
  EXPECT_THAT(cullcheck("recipes").out, HasSubstr("full-prepass"));
}

TEST_F(Command, ExportsAGeneratedSceneThatRunsTheSame) {
  ASSERT_EQ(cullcheck("export city city.glb").code, 0);
  EXPECT_EQ(cullcheck("info city.glb --json").json()["objects"], 5000);
  const std::string options = " --size 160x90 --range 0..2 --json";
  EXPECT_EQ(cullcheck("run city.glb --path city.path.csv" + options).json()["recipes"],
            cullcheck("run city" + options).json()["recipes"]);
}

TEST_F(Command, LosesDungeonObjectsOneLevelTooFine) {
  SKIP_WITHOUT_DATA();
  const std::string dungeon =
      shell_word(std::filesystem::absolute(data_folder() / "scenes/dungeon").string());
  EXPECT_EQ(
      cullcheck("run " + dungeon + ".glb --path " + dungeon + ".path.csv --set mip.offset=-1").code,
      1);
}

TEST_F(Command, HasItsSettingsInTheManual) {
  EXPECT_THAT(contents_of(CULLCHECK_SOURCE "/docs/recipes.md"),
              HasSubstr(cullcheck("recipes --settings").out));
}

}  // namespace
}  // namespace cull::testing
