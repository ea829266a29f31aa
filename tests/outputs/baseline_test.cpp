#include <gmock/gmock.h>

#include <algorithm>

#include "libcull/analysis/baseline/baseline.h"
#include "libcull/report/junit_xml.h"
#include "libcull/report/result_json.h"
#include "libcull/report/run_outputs.h"
#include "libcull/report/summary_text.h"
#include "tests/cli/command.h"
#include "tests/report/flat_scene.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// A square on the screen's grid, which the culler wrongly removes for a while.
struct Prop {
  std::string name;
  int place = 0;
  double from = 1;  ///< In seconds. It is never culled if `from` is past `to`.
  double to = 0;
  float side = 2;
  std::string view;
};

/// The camera moves this far a second: too little to change a pixel, but it tells the time.
constexpr double kCreep = 1e-3;

class Saboteur final : public Culler {
 public:
  explicit Saboteur(std::vector<Prop> props) : props_(std::move(props)) {}

  Outcome cull(const FrameView& frame) override {
    const double time = (frame.view.eye.x() - frame.view.size.width / 2.0) / kCreep;
    Verdicts verdicts(frame.items.count());
    verdicts.mark_drawn(ItemSet::all(frame.items.count()));
    verdicts.mark_occluded(ItemSet::where(frame.items.count(), [&](uint32_t item) {
      const Prop& prop = props_[frame.items.object_of(item)];
      return prop.view == frame.view.name && prop.from - 1e-6 <= time && time <= prop.to + 1e-6;
    }));
    return Outcome::of(verdicts);
  }
  WorkCounts finish(const FrameView& /*frame*/) override { return {}; }

 private:
  std::vector<Prop> props_;
};

class Baselines : public ::testing::Test {
 protected:
  /// Ten frames, a second apart.
  static FlatScene level(const std::vector<Prop>& props,
                         const std::vector<std::string>& views = {""}) {
    FlatScene flat;
    for (const Prop& prop : props) {
      const int row = prop.place / 16;
      const auto left = static_cast<float>(4 * (prop.place % 16));
      const auto top = static_cast<float>(4 * row);
      flat.add(prop.name, left, top, left + prop.side, top + prop.side, 10);
    }
    std::vector<double> shifts(10);
    for (int second = 0; second < 10; ++second) shifts[second] = kCreep * second;
    for (const std::string& view : views) flat.path.push_back(flat.track(shifts, view));
    flat.options.recipes = {"mine"};
    flat.options.own_recipes["mine"] = {
        .name = "mine", .method = Method::external, .external = [props](Backend& /*backend*/) {
          return std::make_unique<Saboteur>(props);
        }};
    return flat;
  }

  std::string accept(FlatScene flat) {
    flat.options.write_baseline = file;
    const auto job = flat.job();
    RunOutputs outputs(*job, {});
    const Result result = job->run(outputs.observers());
    EXPECT_TRUE(result.passes());
    outputs.commit(result, "cullcheck");
    return contents_of(file);
  }

  /// What the summary says of the baseline, after PASS or FAIL.
  std::string check(FlatScene flat) {
    flat.options.baseline = file;
    const auto job = flat.job();
    json = result_json(job->run(), job->options(), "cullcheck");
    const std::string text = summary_text(json);
    const size_t start = text.find(": ", text.find("Baseline of")) + 1;
    return text.substr(0, 4) + text.substr(start, text.find('\n', start) - start);
  }

  void edit(const std::string& from, const std::string& to) {
    std::string text = contents_of(file);
    folder.write("baseline.json", text.replace(text.find(from), from.size(), to));
  }

  TempFolder folder;
  std::string file = folder.path() / "baseline.json";
  std::string json;
};

TEST_F(Baselines, FailOnlyWhatIsNewLargerOrLonger) {
  EXPECT_THAT(accept(level({{"lamp", 0, 3, 5}, {"door", 1}})),
              HasSubstr(R"({"recipe": "mine", "object": "lamp", "cause": "unjustified", )"
                        R"("time": [3, 5], "pixels": 4, "total_pixels": 12, "frames": [3, 5], )"));
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5}, {"door", 1}})), "PASS 1 accepted pop");
  EXPECT_EQ(check(level({{"lamp", 0, 4, 5, 1}, {"door", 1}})), "PASS 1 accepted pop");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5, 3}, {"door", 1}})), "FAIL 1 larger pop");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 6}, {"door", 1}})), "FAIL 1 longer pop");
  EXPECT_EQ(check(level({{"lamp", 0, 2, 4}, {"door", 1}})), "FAIL 1 longer pop");
  EXPECT_EQ(nlohmann::json::parse(json)["recipes"][0]["pops"]["worst"][0]["frame"], 2);
  EXPECT_EQ(check(level({{"lamp", 0, 7, 8}, {"door", 1}})), "FAIL 1 new pop, 1 mended");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5}, {"door", 1, 4, 4}})), "FAIL 1 new pop, 1 accepted pop");
  EXPECT_EQ(check(level({{"door", 1}})), "PASS 1 mended");
  edit("unjustified", "stale");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5}})), "FAIL 1 new pop, 1 mended");
}

TEST_F(Baselines, CatchAPopThatGrewBelowItsPeak) {
  accept(level({{"lamp", 0, 3, 5}}));
  edit(R"("total_pixels": 12)", R"("total_pixels": 6)");  // As if it had lost 4, 1 and 1.
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5}})), "FAIL 1 larger pop");
}

TEST_F(Baselines, ListOneSmallNewPopBeforeHundredsOfAcceptedOnes) {
  std::vector<Prop> props(200);
  for (int place = 0; place < 200; ++place) props[place] = {"", place, 1, 2, 3};
  props.push_back({"speck", 200, 1, 0, 1});
  accept(level(props));
  EXPECT_EQ(check(level(props)), "PASS 200 accepted pops");
  props.back().to = 1;
  EXPECT_EQ(check(level(props)), "FAIL 1 new pop, 200 accepted pops");
  const nlohmann::json recipe = nlohmann::json::parse(json)["recipes"][0];
  EXPECT_EQ(recipe["pops"]["worst"][0]["name"], "speck");
  EXPECT_EQ(recipe["pops"]["largest_pixels"], 9);
  EXPECT_EQ(recipe["baseline"]["accepted"].size(), 200U);
  EXPECT_THAT(junit_xml(json), AllOf(HasSubstr(R"(failures="1")"), HasSubstr("'speck', frame 1")));
}

TEST_F(Baselines, TellNamesakesApartInAnyOrder) {
  for (const std::string name : {"crate", "", "Latin-1 \xFC"}) {
    std::vector<Prop> props{
        {name, 0}, {name, 16, 3, 5}, {name, 32}, {name, 17, 1, 1}, {"x", 9, 0, 9}};
    const std::string written = accept(level(props));
    std::ranges::reverse(props);
    EXPECT_EQ(accept(level(props)), written);
    EXPECT_EQ(check(level(props)), "PASS 3 accepted pops");
    // Another of that name pops in its stead, and then also with the first one gone.
    EXPECT_EQ(check(level({{name, 0, 3, 5}, {name, 16}})), "FAIL 1 new pop, 3 mended");
    EXPECT_EQ(check(level({{name, 0, 3, 5}})), "FAIL 1 new pop, 3 mended");
  }
}

TEST_F(Baselines, FollowAUniqueNameAnywhereButNotIntoACopy) {
  accept(level({{"lamp", 0, 3, 5}}));
  EXPECT_EQ(check(level({{"lamp", 99, 3, 5}, {"lamp", 1}})), "PASS 1 accepted pop");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5}, {"lamp", 1, 4, 4}})), "FAIL 2 larger pops");
}

TEST_F(Baselines, KeepViewsAndRecipesApart) {
  accept(level({{"lamp", 0, 3, 5, 2, "left"}}, {"left", "right"}));
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5, 2, "left"}}, {"right", "left"})), "PASS 1 accepted pop");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5, 2, "right"}}, {"left", "right"})),
            "FAIL 1 new pop, 1 mended");
  EXPECT_EQ(check(level({{"lamp"}}, {"right"})), "PASS 1 outside what was judged");
  edit("mine", "theirs");
  EXPECT_EQ(check(level({{"lamp", 0, 3, 5, 2, "left"}}, {"left"})), "FAIL 1 new pop");
  EXPECT_THAT(summary_text(json), HasSubstr("for other recipes, such as 'theirs'"));
}

TEST_F(Baselines, HoldAtOtherFramesAndRanges) {
  accept(level({{"lamp", 0, 2.1, 5.9}}));
  const auto sampled = [](double to, int64_t frames, std::optional<FrameRange> range = {}) {
    FlatScene flat = level({{"lamp", 0, 2.1, to}});
    flat.options.timeline.frames = frames;
    flat.options.range = range;
    return flat;
  };
  EXPECT_EQ(check(sampled(5.9, 37)), "PASS 1 accepted pop");
  EXPECT_EQ(check(sampled(5.9, 4)), "PASS 1 accepted pop");
  EXPECT_EQ(check(sampled(6, 37)), "FAIL 1 longer pop");
  EXPECT_EQ(check(sampled(5.9, 2)), "PASS 1 outside what was judged");
  EXPECT_EQ(check(sampled(5.9, 10, FrameRange{4, 9})), "PASS 1 accepted pop");
  EXPECT_EQ(check(sampled(3, 10, FrameRange{4, 9})), "PASS 1 outside what was judged");
}

TEST_F(Baselines, UseFrameNumbersWhereAllRowsHaveOneTime) {
  const auto frozen = [](double from, double to) {
    FlatScene flat = level({{"lamp", 0, from, to}});
    for (Shot& shot : flat.path[0].shots) shot.time = 0;
    return flat;
  };
  accept(frozen(3, 5));
  EXPECT_EQ(check(frozen(3, 5)), "PASS 1 accepted pop");
  EXPECT_EQ(check(frozen(4, 6)), "FAIL 1 longer pop");
  EXPECT_EQ(check(frozen(1, 1)), "FAIL 1 new pop, 1 mended");
}

TEST_F(Baselines, CountAnObjectsClustersTogether) {
  const auto in_halves = [](float side) {
    FlatScene flat = level({{"lamp", 0, 3, 5, side}});
    flat.scene.meshes[0].cluster_starts = {0, 1};
    return flat;
  };
  accept(level({{"lamp", 0, 3, 5, 3}}));
  EXPECT_EQ(check(in_halves(3)), "PASS 2 accepted pops");
  EXPECT_EQ(check(in_halves(4)), "FAIL 2 larger pops");
}

TEST_F(Baselines, RefuseWhatCannotBeCompared) {
  FlatScene flat = level({{"lamp", 0, 3, 5}});
  const std::vector<std::array<std::string, 3>> edits{
      {"[64, 64]", "[128, 128]", "counts pixels at 128x128, and the run is at 64x64"},
      {R"("msaa": 1)", R"("msaa": 4)", "with 4x MSAA"},
      {R"("format": 1)", R"("format": 2)", "baseline format 2, and this cullcheck reads format 1"},
      {R"("accepted")", R"("recipes")", "this is no baseline"},
      {"unjustified", "gremlins", "accepted[0].cause: 'gremlins' is no cause"},
      {R"("pixels": 4)", R"("pixels": -4)", "accepted[0].pixels"},
      {"    {", "<<<<<<< HEAD\n", "line 7"}};
  for (const auto& [from, to, message] : edits) {
    accept(flat);
    edit(from, to);
    EXPECT_THAT([&] { check(flat); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST_F(Command, GatesOnABaseline) {
  const std::string run = std::string("run") + kLevel;
  const std::string faulty = run + "--set mip.offset=-1 ";
  EXPECT_EQ(cullcheck(faulty + "--range 0..0 --write-baseline first.json").code, 0);
  EXPECT_EQ(cullcheck(faulty + "--baseline first.json --write-baseline both.json").code, 1);
  const Finished accepted = cullcheck(faulty + "--baseline both.json --out out");
  EXPECT_EQ(accepted.code, 0);
  const std::string entry = "'=1+1 a,\"b\"': up to 4 pixels, 8 in all, from 0 to 1 s (footprint)";
  EXPECT_THAT(accepted.out, HasSubstr("accepted  " + entry));
  EXPECT_THAT(contents_of(folder.path() / "out/report.html"), HasSubstr(entry));
  EXPECT_THAT(contents_of(folder.path() / "out/junit.xml"),
              HasSubstr(R"(failures="0" errors="0" skipped="1")"));

  EXPECT_THAT(cullcheck(run + "--baseline both.json --out out").out,
              HasSubstr("mended    " + entry));
  EXPECT_THAT(contents_of(folder.path() / "out/report.html"),
              HasSubstr("Mended since the baseline (1)"));
  EXPECT_THAT(contents_of(folder.path() / "out/junit.xml"), HasSubstr("mended: '=1+1"));

  const auto files = every_file();
  for (const char* slip :
       {"--baseline missing.json", "--baseline out/result.json", "--write-baseline walk.csv",
        "--baseline first.json --write-baseline ./first.json"}) {
    EXPECT_EQ(cullcheck(faulty + slip).code, 2) << slip;
  }
  EXPECT_EQ(every_file(), files);
}

}  // namespace
}  // namespace cull::testing
