#include <gmock/gmock.h>

#include <algorithm>
#include <pugixml.hpp>

#include "libcull/io/csv_writer.h"
#include "libcull/report/html/report_page.h"
#include "libcull/report/pictures/embedded_image.h"
#include "libcull/report/result_json.h"
#include "libcull/report/summary_text.h"
#include "tests/cli/command.h"
#include "tests/report/flat_scene.h"
#include "tests/support/random_numbers.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

const std::string kHostile = R"(</script><b> =1+1 a,"b" <!--{x}&)";

/// The object, the recipe and the view are all named alike. Of four frames, the middle two lose
/// the object behind a slit at pixel 5.
class HostileNames : public Command {
 protected:
  Finished run_named(const std::string& name, const std::string& more) {
    Scene scene;
    add_wall(scene, {-9, -9, 5, 73}, 5);
    add_wall(scene, {6, -9, 73, 73}, 5);
    add_object(scene, unit_square(), over_pixels({3.2, 20.2, 10.2, 23.8}, 20), name);
    write_glb(scene, folder.path() / "named.glb");
    folder.write("r.toml", fmt::format("name = '{}'\nmip.offset = -1\n", name));
    std::string rows = "time,eye_x,eye_y,eye_z,target_x,target_y,target_z,fov,view\n";
    for (const char* row : {"0,0,0,0,0,0,1", "1,0,0,0,0,0,-1", "2,0,0,0,0,0,-1", "3,0,0,0,0,0,1"}) {
      rows += fmt::format("{},90,", row);
      append_csv_text(rows, name);
      rows += '\n';
    }
    folder.write("named.csv", rows);
    return cullcheck("run named.glb --path named.csv --size 64x64 --recipe r.toml --out out " +
                     more);
  }
};

TEST_F(HostileNames, StayTextInEveryFileAndCommand) {
  for (const std::string name : {"</script><b>", "=1+1", R"(a,"b")"}) {
    SCOPED_TRACE(name);
    const Finished run = run_named(name, "--table t.csv --json");
    ASSERT_EQ(run.code, 1) << run.err;
    const nlohmann::json pop = run.json()["recipes"][0]["pops"]["worst"][0];
    const std::string sighting = fmt::format("object 2 '{0}', frame 1, view '{0}'", name);

    const Finished explained = shell(pop["explain"]);
    EXPECT_EQ(explained.code, 1) << explained.err;
    EXPECT_THAT(explained.out, HasSubstr(fmt::format("view '{}'", name)));

    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_file((folder.path() / "out/junit.xml").c_str()));
    const pugi::xml_node suite = junit.child("testsuites").child("testsuite");
    EXPECT_EQ(suite.attribute("name").value(), name);
    EXPECT_THAT(suite.child("testcase").child_value("failure"),
                AllOf(HasSubstr(sighting), HasSubstr(pop["explain"].get<std::string>())));

    const std::string cell = name[0] == '=' ? "'=1+1" : (name[0] == 'a' ? R"("a,""b""")" : name);
    EXPECT_THAT(contents_of(folder.path() / "t.csv"),
                HasSubstr(fmt::format("\n{0},1,{0},2,{0},2,", cell)));

    for (const auto& file : std::filesystem::directory_iterator(folder.path() / "out")) {
      EXPECT_THAT(file.path().filename().string(), ContainsRegex("^[a-z0-9_][a-z0-9_.-]*$"));
    }
    EXPECT_THAT(contents_of(folder.path() / "out/report.html"), Not(HasSubstr("</script><b>")));
    EXPECT_THAT(result_fragment(run.out), Not(HasSubstr("</script>")));
  }
}

TEST_F(HostileNames, StayTextInAPageThatWorksInChromium) {
  if (shell("command -v chromium").code != 0) GTEST_SKIP() << "chromium is not installed";
  ASSERT_EQ(run_named(kHostile, "--recipe two-phase").code, 1);
  std::string page = contents_of(folder.path() / "out/report.html");
  page.insert(
      page.find("<style>"),
      "<script>" + contents_of(CULLCHECK_SOURCE "/tests/outputs/drive_page.js") + "</script>");
  const Finished browser = shell(
      "timeout 300 chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
      "--disable-background-networking --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' "
      "--user-data-dir=profile --window-size=500,900 --virtual-time-budget=600000 --dump-dom " +
      shell_word("file://" + folder.write("driven.html", page).string()));
  pugi::xml_document dom;
  ASSERT_TRUE(dom.load_string(browser.out.c_str())) << browser.err;
  const nlohmann::json seen = nlohmann::json::parse(dom.select_node("//pre").node().child_value());
  const auto texts = [](const nlohmann::json& list) {
    return list.get<std::vector<std::string>>();
  };
  ASSERT_THAT(texts(seen["errors"]), ElementsAre());

  const std::string pop =
      fmt::format("object 2 '{0}', frame 1, view '{0}': 4 pixels lost", kHostile);
  EXPECT_THAT(texts(seen["headings"]), ElementsAre(pop));
  EXPECT_THAT(texts(seen["commands"]), ElementsAre(HasSubstr("--view " + shell_word(kHostile))));
  EXPECT_THAT(texts(seen["recipes"]), ElementsAre(kHostile, "two-phase"));
  EXPECT_THAT(texts(seen["bold"]), Each(::testing::AnyOf(kHostile, "two-phase")));
  EXPECT_EQ(seen["pictures"], 3);
  EXPECT_EQ(seen["overflows"], false);

  const auto timeline = [](const char* title, std::vector<std::string> counts, int marks,
                           std::vector<std::string> pops) {
    return nlohmann::json{{"title", title}, {"counts", counts}, {"marks", marks}, {"pops", pops}};
  };
  EXPECT_EQ(seen["opening"],
            timeline("Frame 1", {"1, with 4 pixels lost", "0", "0", "3"}, 1, {pop}));
  EXPECT_EQ(seen["scrubbed"], timeline("Frame 0", {"0", "0", "0", "0"}, 0, {}));
  EXPECT_EQ(seen["otherRecipe"], timeline("Frame 2", {"0", "0", "0", "3"}, 0, {}));
  EXPECT_EQ(seen["stillChanged"], true);
  EXPECT_EQ(seen["next"], "Frame 1");
  EXPECT_EQ(seen["clicked"], "Frame 3");

  EXPECT_THAT(texts(seen["wall"]), ElementsAre("0", "64x64", "57,57", "5"));
  EXPECT_THAT(texts(seen["slit"]), ElementsAre("0", "64x64", "5,57", "sky"));
  EXPECT_THAT(texts(seen["coarse"]), ElementsAre("5", "2x2", "1,1", "5"));
  EXPECT_EQ(seen["levelChanged"], true);
}

TEST(Report, KeepsOneBadFrameOfALongRunWithManyRecipes) {
  FlatScene flat = slit_scene({"mip.offset=-1", "occluders.source=all"});
  std::vector<double> shifts(400, 200);
  shifts[333] = 0;
  flat.path = {flat.track(shifts)};
  flat.options.recipes.assign(64, "two-phase");
  const auto job = flat.job();
  ReportPage page(*job);
  const std::string html = page.html(result_json(job->run({&page}), job->options(), "cullcheck"));
  EXPECT_THAT(html, AllOf(HasSubstr("[333,3,0,1,1,16]"), HasSubstr(R"({"frame":333,)")));
}

TEST(Report, BoundsAnImageThatDoesNotCompress) {
  pictures::Image noise(300, 200, {});
  RandomNumbers random(1);
  std::generate_n(&noise.at(0, 0).red, 3 * 300 * 200,
                  [&] { return static_cast<uint8_t>(random.whole(0, 255)); });
  EXPECT_THAT(pictures::sharp_uri_within(noise, 300'000), ::testing::StartsWith("data:image/png"));
  EXPECT_LE(pictures::sharp_uri_within(noise, 4'000).size(), 4'000U);
}

TEST(Report, ShowsAResultInANotebook) {
  const auto job = slit_scene({"mip.offset=-1"}).job();
  const Result result = job->run();
  EXPECT_THAT(
      result_fragment(result_json(result, job->options(), "cullcheck")),
      AllOf(HasSubstr("object 2 'peeper', frame 0: 16 pixels lost"), Not(HasSubstr("<script"))));
}

TEST(Report, CountsStaticObjectsAloneAndSamplesAsSamples) {
  FlatScene flat = slit_scene({"mip.offset=-1"});
  flat.options.roles = {"mover=hermit"};
  flat.options.timeline.samples = 4;
  const auto job = flat.job();
  const std::string text = result_json(job->run(), job->options(), "cullcheck");
  const nlohmann::json recipe = nlohmann::json::parse(text)["recipes"][0];
  EXPECT_EQ(recipe["hidden"], 1);
  EXPECT_EQ(recipe["static_only"]["hidden"], 0);
  EXPECT_EQ(recipe["static_only"]["visible"], 3);
  EXPECT_THAT(summary_text(text), AllOf(HasSubstr("64 samples lost"), Not(HasSubstr("pixels"))));
}

TEST(Report, OpensAResultOfTheFirstRelease) {
  const std::string stored = read_result_json(CULLCHECK_SOURCE "/tests/outputs/first_result.json");
  EXPECT_THAT(summary_text(stored),
              AllOf(HasSubstr("PASS  two-phase: no false cull, cull rate 93.0%, efficiency 95.7%"),
                    HasSubstr("52  rect     98.9%  its rectangle at one depth")));
  EXPECT_THAT(result_fragment(stored), HasSubstr("<td>172,984</td>"));
}

TEST_F(Command, ComparesRecipesAndOpensTheResultAgain) {
  const Finished run =
      cullcheck(std::string("run") + kLevel + "--recipe two-phase --recipe frustum --out out");
  EXPECT_THAT(run.out,
              AllOf(ContainsRegex("culls +pops .* draws .* triangles +queries .* ms +KiB\n"),
                    ContainsRegex("frustum +0 +0 +0.0% +0.0% +4 +[0-9]+ +8 +- ")));
  const std::string stored = read_result_json(folder.path() / "out/result.json");
  EXPECT_THAT(run.out, ::testing::StartsWith(summary_text(stored)));

  const auto opening = [&](const std::string& text) {
    return [&, text] { read_result_json(folder.write("r.json", text)); };
  };
  EXPECT_THAT(opening(R"({"format": 2})"),
              ThrowsMessage<InputError>(HasSubstr("r.json: this is result format 2")));
  EXPECT_THAT(opening(R"({"format": 1})"), ThrowsMessage<InputError>(HasSubstr("no result")));
  EXPECT_THAT(opening(stored.substr(0, 99)),
              ThrowsMessage<InputError>(HasSubstr("is JSON, and this is not")));
}

}  // namespace
}  // namespace cull::testing
