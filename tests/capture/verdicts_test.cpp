#include "libcull/methods/function_recipe.h"
#include "tests/capture/captures.h"
#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

using ::testing::HasSubstr;

/// All show but the last. Objects 1 and 2 share a name, 3 and 4 a node, and 5 and 6 a primitive.
Scene named_scene() {
  Scene scene;
  int column = 0;
  for (const char* name : {"wall", "twin", "twin", "pair"}) {
    add_object(scene, unit_square(), over_pixels({column + 0.0, 0, column + 8.0, 8}, 5), name);
    column += 8;
  }
  scene.objects.push_back({.node = 3, .primitive = 1, .mesh = 3});
  add_object(scene, unit_square(), over_pixels({40, 20, 48, 28}, 5), "crowd");
  scene.nodes.back().instances = {Placement{}, Placement{.translation = {0, -3, 0}}};
  scene.objects.push_back({.node = 4, .instance = 1, .mesh = 4});
  add_object(scene, unit_square(), over_pixels({2, 2, 6, 6}, 9), "hidden");
  return scene;
}

class VerdictFile : public ::testing::Test {
 protected:
  std::unique_ptr<Job> job_for(const std::string& csv) {
    options.verdicts = folder.write("drawn.csv", csv).string();
    return std::make_unique<Job>(options, scene, path);
  }

  /// The ids drawn, with a bar after each view.
  std::string drawn_in(const std::string& csv) {
    std::string text;
    const std::string refusal = refusal_of([&] {
      run_watching(*job_for(csv), [&](const JudgedView& judged) {
        judged.outcome.verdicts.drawn.for_each(
            [&](uint32_t item) { text += std::to_string(item); });
        text += '|';
      });
    });
    return text.empty() ? refusal : text;
  }

  TempFolder folder;
  JobOptions options{.scene = "named", .timeline = {.size = {64, 64}}};
  Scene scene = named_scene();
  Path path = still_path(2);
};

TEST_F(VerdictFile, KnowsObjectsByIdNameOrNode) {
  EXPECT_EQ(drawn_in("frame,object\n1,7\n0,2\n0,0\n0,2\n"), "02|7|");
  EXPECT_EQ(drawn_in("Frame;Name\r\n0;wall\r\n1;\r\n"), "0||");
  EXPECT_EQ(drawn_in("frame,node,primitive,instance\n0,3,1,\n1,4,0,1\n"), "4|6|");
  EXPECT_EQ(
      drawn_in("frame,name,node,primitive,instance\n0,twin,*\n0,pair,,*\n1,crowd,,,*\n1,twin,2"),
      "1234|256|");
  EXPECT_EQ(drawn_in("frame,object,visible\n0,1,1\n0,2,0\n1,2,false\n"), "1||");
}

TEST_F(VerdictFile, RefusesWhatIsUnknownOrAmbiguous) {
  EXPECT_THAT(
      drawn_in("frame,name\n0,wal\n"),
      HasSubstr(
          "drawn.csv: line 2: the scene has no object with name 'wal'; did you mean 'wall'?"));
  EXPECT_THAT(drawn_in("frame,name\n0,twin\n"), HasSubstr("Add a column 'node'"));
  EXPECT_THAT(drawn_in("frame,name\n0,pair\n"), HasSubstr("Add a column 'primitive'"));
  EXPECT_THAT(drawn_in("frame,node,primitive\n0,4,0\n"), HasSubstr("Add a column 'instance'"));
  EXPECT_THAT(drawn_in("frame,object\n0,8\n"), HasSubstr("0..7"));
  EXPECT_THAT(drawn_in("frame,object,name\n0,1,wall\n"),
              HasSubstr("no object with object 1, name 'wall'"));
  EXPECT_THAT(drawn_in("frame,object,cluster\n0,1,1\n"), HasSubstr("--unit cluster"));
  EXPECT_THAT(drawn_in("recipe,frame,object\na,0,1\nb,0,1\n"), HasSubstr("keep the rows of one"));
}

TEST_F(VerdictFile, DoesNotIgnoreAColumnThatMaySayWhatWasDrawn) {
  const std::string rows = "\n0,1,1\n0,2,0\n1,2,1\n";
  EXPECT_THAT(drawn_in("frame,object,status" + rows), HasSubstr("if column 'status' says"));
  EXPECT_EQ(drawn_in("frame,object,_phase" + rows), "12|2|");
  EXPECT_EQ(drawn_in("frame,object,lod" + rows + "1,3,2\n"), "12|23|");
}

TEST_F(VerdictFile, MustCoverJustTheFramesJudged) {
  EXPECT_THAT(drawn_in("frame,object\n0,0\n"), HasSubstr("frame 1 has no rows"));
  EXPECT_THAT(drawn_in("frame,object\n1,0\n2,0\n"), HasSubstr("Frames count from 0"));
  EXPECT_THAT(drawn_in("frame,object\n0,0\n0,\n1,0\n"), HasSubstr("contradicts line 2"));
  EXPECT_THAT(drawn_in("frame,name\n0,wall\n#REF!,wall\n1,wall\n"), HasSubstr("line 3"));
  options.range = {1, 1};
  EXPECT_EQ(drawn_in("frame,object\n1,0\n"), "0|");
}

TEST_F(VerdictFile, TellsViewsApart) {
  path = {still_path(1)[0], still_path(1)[0]};
  path[0].view = "left";
  path[1].view = "right";
  EXPECT_EQ(drawn_in("frame,view,object\n0,right,1\n0,left,0\n"), "0|1|");
  EXPECT_THAT(drawn_in("frame,object\n0,0\n"), HasSubstr("add a column 'view'"));
  EXPECT_THAT(drawn_in("frame,view,object\n0,left,0\n"), HasSubstr("view 'right', has no rows"));
}

TEST_F(VerdictFile, LetsAnyLevelOfDetailStandForTheOneChosen) {
  scene.detail_groups = {{{1, 0}, {2, 0}}};
  EXPECT_EQ(drawn_in("frame,object\n0,2\n1,0\n"), "1|0|");
}

TEST_F(VerdictFile, GivesFalseCullsNoCauseAndSumsMissedOnes) {
  path = still_path(1);
  const Result result = job_for(
                            "frame,object,verdict\n0,0,drawn\n0,1,dropped\n0,3,drawn\n0,5,drawn\n0,"
                            "6,drawn\n0,7,drawn\n")
                            ->run();
  ASSERT_EQ(result.recipes.size(), 1U);
  const RecipeResult& judged = result.recipes[0];
  EXPECT_EQ(judged.items.false_culls, 1U);
  EXPECT_EQ(judged.false_causes[static_cast<size_t>(FalseCause::unjustified)], 1U);
  EXPECT_EQ(judged.items.missed_culls, 1U);
}

TEST(FunctionRecipe, SortsTheUndrawnByTheFrustum) {
  Scene scene = named_scene();
  const uint32_t outside = add_wall(scene, {70, 0, 80, 8}, 5);
  JobOptions options = small_job("mine");
  options.own_recipes["mine"] = function_recipe("mine", [](const FrameView& frame) {
    Selection selection{ItemSet(frame.items.count())};
    if (frame.frame == 0) selection.drawn.insert(0);
    return selection;
  });
  const Job job(options, scene, still_path(2));
  EXPECT_EQ(history_of(job, 0), "D!");
  EXPECT_EQ(history_of(job, 7), "oo");
  EXPECT_EQ(history_of(job, outside), "..");
}

}  // namespace
}  // namespace cull::testing
