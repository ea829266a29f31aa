#include <gmock/gmock.h>

#include "datasets/generators/random.h"
#include "datasets/generators/rooms.h"
#include "libcull/analysis/explain/explanation.h"
#include "libcull/io/scene_export.h"
#include "libcull/io/scene_file.h"
#include "libcull/scene/pose.h"
#include "tests/cells/corridor.h"
#include "tests/support/test_files.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const Corridor::Gap kMiddleDoor{-0.5, 0.5};

TEST(Portals, NarrowTheViewAtEachDoor) {
  // At z = -16, the first door shows x from -1.5 to 1.5, and the second from 0 to 2.7.
  Corridor level({{kMiddleDoor}, {{0, 2}}});
  const uint32_t through_both = level.add_crate(0.7, -16);
  const uint32_t through_first = level.add_crate(-0.7, -16);
  const uint32_t through_second = level.add_crate(2.2, -16);
  EXPECT_EQ(level.history(through_both, "portals"), "D");
  EXPECT_EQ(level.history(through_first, "portals"), "o");
  EXPECT_EQ(level.history(through_second, "portals"), "o");
  EXPECT_EQ(level.cause(through_second, "portals", {"portals.test_bounds=false"}), "missed rect");
  EXPECT_THAT(level.run("portals").warnings, IsEmpty());
}

TEST(Portals, SeeARoomThroughTwoDoors) {
  Corridor level({{{-1.5, -0.5}, {0.5, 1.5}}});
  const uint32_t left = level.add_crate(-2, -11);
  const uint32_t between = level.add_crate(0, -11);
  const uint32_t right = level.add_crate(2, -11);
  EXPECT_EQ(level.history(left, "portals") + level.history(between, "portals") +
                level.history(right, "portals"),
            "DoD");
  EXPECT_EQ(level.cause(right, "portals", {"portals.routes=first"}), "false mapping");
}

TEST(Portals, StopWhereClosedOneWayOrOccluded) {
  Corridor open({{kMiddleDoor}});
  const uint32_t beyond = open.add_crate(0, -10);
  const uint32_t before = open.add_crate(0.2, -3);

  Corridor closed = open;
  closed.scene.motions.push_back(
      {.node = closed.portals[0], .visibility = {Interpolation::step, {0, 1}, {1, 0}}});
  closed.shots.push_back(shot_at(1, closed.shots[0].eye));
  EXPECT_EQ(closed.history(beyond, "portals"), "D!");
  EXPECT_EQ(closed.cause(beyond, "portals"), "false occluder");

  Corridor one_way = open;
  one_way.scene.nodes[one_way.portals[0]].marker.one_way = true;
  EXPECT_EQ(one_way.history(beyond, "portals"), "D");
  one_way.shots = {{.eye = {0.2, 1.5, -8}, .target = {0.2, 1.5, 0}}};
  EXPECT_EQ(one_way.cause(before, "portals"), "false portal");

  for (const double right : {0.6, 0.45}) {
    Corridor door = open;
    door.add_box({-0.6, -0.1, -5.99}, {right, 3.1, -5.95});
    EXPECT_EQ(door.history(beyond, "portals"), right > 0.5 ? "o" : "D");
    EXPECT_EQ(door.cause(beyond, "portals", {"portals.occluded=false"}),
              right > 0.5 ? "missed occluders" : "missed cell");
  }
}

TEST(Portals, WarnOfAnOpeningWithoutOne) {
  Corridor level({{{-2, -1}, {-0.1, 0.1, false}}});
  EXPECT_EQ(level.cause(level.add_crate(0, -10), "portals"), "false portal");
  EXPECT_THAT(level.run("portals").warnings,
              ElementsAre(AllOf(HasSubstr("\"room_0\" and \"room_1\""), HasSubstr("area 0.59"),
                                HasSubstr("-6.00"))));
}

TEST(Portals, JoinCellsThatStopShortOfTheWalls) {
  for (const double inset : {-0.1, 0.15, 0.6}) {
    Corridor level({{kMiddleDoor}}, inset);
    const uint32_t shown = level.add_crate(0, -10);
    const uint32_t hidden = level.add_crate(2.5, -10);
    EXPECT_EQ(level.history(shown, "portals") + level.history(hidden, "portals"), "Do") << inset;
    level.shots = {shot_at(0, {0, 1.5, -5.9}),
                   {.time = 1, .eye = {0, 1.5, -9}, .target = {0, 1.5, 0}}};
    const Result result = level.run("portals");
    EXPECT_TRUE(result.passes()) << inset;
    EXPECT_THAT(result.warnings, IsEmpty()) << inset;
  }
}

TEST(Portals, JoinCellsWhereThePortalLiesDeepInOne) {
  Corridor level({{kMiddleDoor}});
  level.scene.nodes[level.portals[0]].local = spanning({-0.5, 0, -6.41}, {0.5, 3, -6.39});
  EXPECT_EQ(level.history(level.add_crate(0, -10), "portals"), "D");
  EXPECT_THAT(level.run("portals").warnings, IsEmpty());
}

TEST(Portals, KeepWhatStandsBetweenACellAndItsPortal) {
  Corridor level({{kMiddleDoor}}, 0.6);
  level.scene.nodes[level.portals[0]].marker.closed = true;
  EXPECT_EQ(level.history(level.add_box({-0.1, 1.4, -7}, {0.1, 1.6, -5.8}), "portals"), "D");
}

TEST(Portals, TakeShapesByNameFromMeshesAndGroups) {
  Corridor level({{{-0.5, 0.5, false}}});
  for (Node& node : level.scene.nodes) node.marker = {};
  const uint32_t shown = level.add_crate(0, -10);
  const uint32_t hidden = level.add_crate(2.5, -10);
  const uint32_t rug = level.add_box({-3, 0, -12}, {3, 0.01, -6});
  const uint32_t lamp = level.add_box({0, 2.9, -9}, {0.1, 3, -8.9});
  for (const uint32_t part : {rug, lamp})
    level.scene.nodes[level.scene.objects[part].node].parent = level.scene.nodes.size();
  level.scene.nodes.push_back({.name = "ZONE back"});
  const size_t drawn = level.scene.objects.size();
  add_object(level.scene, unit_cube(), spanning({-3, 0, -6}, {3, 3, 0}), "ZONE front");
  add_object(level.scene, unit_square(), spanning({-0.5, 0, -7}, {0.5, 3, -5}), "DOOR");

  JobOptions options = small_job("portals");
  options.roles = {"cell=ZONE*", "portal=DOOR"};
  const Job job(options, level.scene, {{.shots = level.shots}});
  EXPECT_EQ(job.scene().objects.size(), drawn);
  EXPECT_EQ(history_of(job, shown) + history_of(job, hidden), "Do");
  EXPECT_THAT(level.run("portals").warnings, ElementsAre(HasSubstr("no cells")));
  EXPECT_EQ(level.history(hidden, "portals"), "D");
}

TEST(Portals, AllowForAWallThickerThanTheMargin) {
  Corridor level({{{-2.9, 2.9, false}}});
  level.add_box({-3.1, -0.1, -6.8}, {3.1, 3.1, -5.2});
  const uint32_t crate = level.add_crate(0, -10);
  level.shots.push_back(shot_at(1, {0, 1.5, -5.3}));
  EXPECT_EQ(level.history(crate, "portals"), "oD");
  EXPECT_THAT(level.run("portals").warnings, IsEmpty());
}

TEST(Portals, TreatTheOutsideAsACellOnRequest) {
  Corridor level({{kMiddleDoor}});
  const uint32_t indoors = level.add_crate(0, -3);
  level.shots = {shot_at(0, {0, 1.5, 5})};
  EXPECT_EQ(level.cause(indoors, "portals"), "missed bypass");
  EXPECT_EQ(level.history(indoors, "portals", {"portals.outside=cell"}), "o");
}

TEST(Portals, ExplainTheRoute) {
  Corridor level({{kMiddleDoor}, {{0, 2}}});
  const uint32_t crate = level.add_crate(0.7, -16);
  const Story story =
      explain(*level.job("portals"), {.object = std::to_string(crate)}).at(0).story.value();
  std::string text;
  for (const Story::Step& step : story.steps) text += step.text + "\n";
  EXPECT_THAT(
      text, ::testing::ContainsRegex("\"portal_0\" into \"room_1\".*\"portal_1\" into \"room_2\""));
  // The second window is what the first door leaves of the second: x from 0 to 0.5 * 11 / 5.
  Eigen::AlignedBox3d window;
  for (const Story::Stroke& stroke : story.strokes) {
    if (stroke.kind != Story::Stroke::Kind::passed || !stroke.is_closed) continue;
    window.setEmpty();
    for (const Eigen::Vector3d& point : stroke.points) window.extend(point);
  }
  EXPECT_TRUE(window.isApprox({Eigen::Vector3d(0, 0, -12), Eigen::Vector3d(1.1, 3, -12)}, 1e-6));
}

TEST(Portals, WarnOfASettingThatTheyDoNotObey) {
  EXPECT_THAT(Corridor({{kMiddleDoor}}).run("portals", {"mip.offset=-1"}).warnings,
              ElementsAre(HasSubstr("obeys mip.offset")));
}

TEST(Portals, ExplainTheRouteInAChain) {
  Corridor level({{kMiddleDoor}});
  const uint32_t crate = level.add_crate(2.5, -10);
  const auto text_of = [&](const char* recipe) {
    const Story story =
        explain(*level.job(recipe), {.object = std::to_string(crate)}).at(0).story.value();
    std::string text = story.reason;
    for (const Story::Step& step : story.steps) text += "\n" + step.text;
    return text;
  };
  for (const char* chain : {"portals+two-phase", "frustum+portals"})
    EXPECT_EQ(text_of(chain), text_of("portals")) << chain;
}

/// In and around doorways, in and against walls, outside, and anywhere, with every kind of lens.
Path awkward_cameras(const Scene& scene, int count, uint32_t seed) {
  generators::Random random(seed);
  const auto in_cube = [&] {
    return Eigen::Vector3d{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
  };
  std::vector<const Node*> markers;
  for (const Node& node : scene.nodes) {
    if (node.marker.is_set()) markers.push_back(&node);
  }
  Track track;
  for (int row = 0; row < count; ++row) {
    const Node& marker = *random.pick(markers);
    Eigen::Vector3d eye = marker.local * (1.3 * in_cube()).cwiseMax(-1).cwiseMin(1);
    eye += random.pick(std::array{0.0, 0.05, 0.2, 0.5, 3.0}) * in_cube();
    Shot shot{.time = 0.1 * row,
              .eye = eye,
              .target = eye + in_cube().cwiseProduct(Eigen::Vector3d(1, 0.3, 1))};
    if (row % 4 == 0) shot.target = eye + marker.local.linear().col(row % 8 / 2);
    shot.lens = {.orthographic = row % 5 == 0,
                 .fov_degrees = random.real(30, 130),
                 .ortho_height = random.real(0.2, 3),
                 .near = random.pick(std::array{0.01, 0.1, 0.6})};
    shot.mirrored = row % 7 == 0;
    track.shots.push_back(shot);
  }
  return {track};
}

TEST(Portals, LoseNothingFromAnyCamera) {
  const Scene rooms = generate_rooms({.columns = 4, .rows = 3});
  for (const auto& [window, unit, seed] : {std::tuple{"portals.window=outline", Unit::object, 1},
                                           {"portals.window=rectangle", Unit::cluster, 2}}) {
    JobOptions options = small_job("portals", {window});
    options.unit = unit;
    const Result result = Job(options, rooms, awkward_cameras(rooms, 200, seed)).run();
    EXPECT_EQ(result.recipes[0].items.false_culls, 0U) << window;
    EXPECT_GT(result.recipes[0].items.efficiency(), 0.2) << window;
  }
}

TEST(Rooms, HaveTheirStatedSizeAndSuitPortals) {
  JobOptions options{
      .scene = "rooms", .timeline = {.size = {160, 90}, .frames = 24}, .recipes = {"portals"}};
  const Job job(options);
  const Pose pose(job.scene());
  EXPECT_EQ(job.scene().objects.size(), 5200);
  EXPECT_EQ(pose.changing_objects().size(), 200);
  EXPECT_EQ(
      std::ranges::count_if(job.scene().nodes, [](const Node& node) { return node.marker.cell; }),
      200);
  const Result result = job.run();
  EXPECT_TRUE(result.passes());
  EXPECT_THAT(result.warnings, IsEmpty());
  EXPECT_GT(result.recipes[0].statics.efficiency(), 0.8);
}

TEST(Rooms, SurviveExport) {
  Scene rooms = generate_rooms({.columns = 3, .rows = 2});
  rooms.nodes.push_back({.name = "shape", .marker = {.portal = true, .one_way = true}});
  rooms.marker_shapes.push_back({.node = static_cast<uint32_t>(rooms.nodes.size() - 1)});
  const TempFolder folder;
  export_scene(rooms, folder.path() / "rooms.glb");
  const Scene read = load_scene_file(folder.path() / "rooms.glb");
  EXPECT_TRUE(std::ranges::equal(read.nodes, rooms.nodes, {}, &Node::marker, &Node::marker));
  EXPECT_EQ(read.marker_shapes.size(), 1);

  const auto verdicts_of = [&](const Scene& scene) {
    std::vector<Verdicts> verdicts;
    run_watching(Job(small_job("portals", {"portals.occluded=false"}), scene, rooms.walk),
                 [&](const JudgedView& judged) { verdicts.push_back(judged.outcome.verdicts); });
    return verdicts;
  };
  EXPECT_TRUE(verdicts_of(read) == verdicts_of(rooms));
}

TEST(Markers, AreReadFromBareExtrasOnlyWhereThereAreCells) {
  const TempFolder folder;
  const auto markers_of = [&](const std::string& first_extras) {
    const Scene scene = load_scene_file(folder.write(
        "level.gltf",
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"extras": )" +
            first_extras + R"(}, {"extras": {"portal": true, "closed": "at night"}}]})"));
    return std::pair(scene.nodes[0].marker, scene.nodes[1].marker);
  };
  const std::pair marked(Marker{.cell = true}, Marker{.portal = true});
  EXPECT_EQ(markers_of(R"({"cell": true})"), marked);
  EXPECT_EQ(markers_of(R"({"cullcheck": {"cell": 1}})"), marked);
  EXPECT_EQ(markers_of(R"({"cell": 1})"), std::pair(Marker(), Marker()));
}

}  // namespace
}  // namespace cull::testing
