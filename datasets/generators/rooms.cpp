#include "datasets/generators/rooms.h"

#include <algorithm>
#include <cmath>

#include "datasets/generators/furnisher.h"
#include "datasets/generators/solids.h"
#include "libcull/scene/error.h"

namespace cull::generators {
namespace {

constexpr size_t kStaticObjectsPerRoom = 25;
constexpr float kSlabThickness = 0.2F;
constexpr float kSillHeight = 1;

Mesh make_plain_box(const Point& corner, const Point& opposite) {
  Mesh mesh;
  add_box(mesh, corner, opposite);
  return mesh;
}

/// Along X. Its pieces overlap each other, the slabs and the next walls, so that no crack shows.
Mesh make_room_wall(const Wall& wall) {
  constexpr float kHalf = kWallThickness / 2;
  constexpr float kBottom = -kSlabThickness / 2;
  constexpr float kTop = kRoomHeight + kSlabThickness / 2;
  const float end = wall.length / 2 + kHalf;
  if (wall.opening == Opening::none)
    return make_plain_box({-end, kBottom, -kHalf}, {end, kTop, kHalf});
  const float left = wall.offset - kOpeningWidth / 2;
  const float right = wall.offset + kOpeningWidth / 2;
  Mesh mesh;
  add_box(mesh, {-end, kBottom, -kHalf}, {left, kTop, kHalf});
  add_box(mesh, {right, kBottom, -kHalf}, {end, kTop, kHalf});
  add_box(mesh, {left - kHalf, kOpeningTop, -kHalf}, {right + kHalf, kTop, kHalf});
  if (wall.opening == Opening::window)
    add_box(mesh, {left - kHalf, kBottom, -kHalf}, {right + kHalf, kSillHeight, kHalf});
  return mesh;
}

Mesh make_window_pane() {
  Mesh mesh = make_plain_box({-kOpeningWidth / 2, kSillHeight, -0.005F},
                             {kOpeningWidth / 2, kOpeningTop, 0.005F});
  mesh.material.opacity = Opacity::blended;
  return mesh;
}

void add_key(Curve& curve, double time, const Eigen::Vector3d& value) {
  curve.times.push_back(static_cast<float>(time));
  for (const double part : value) curve.values.push_back(static_cast<float>(part));
}

class RoomsBuilder {
 public:
  explicit RoomsBuilder(const RoomsOptions& options)
      : random_(options.seed), plan_(make_floor_plan(options.columns, options.rows, random_)) {}

  Scene build() && {
    for (const Room& room : plan_.rooms) add_room(room);
    for (const Wall& wall : plan_.walls) add_wall(wall);
    builder_.fill_vacancies(kStaticObjectsPerRoom * plan_.rooms.size() - builder_.object_count());

    std::vector<const Wall*> doorways;
    size_t movers = 0;
    for (const Wall& wall : plan_.walls) {
      if (wall.opening == Opening::doorway) doorways.push_back(&wall);
      if (wall.opening != Opening::door) continue;
      add_door(wall);
      ++movers;
    }
    for (; movers < plan_.rooms.size(); ++movers) add_trolley(*random_.pick(doorways));
    return std::move(builder_).finish(std::move(plan_.walk));
  }

 private:
  /// Puts X along the wall.
  static Transform frame_on(const Wall& wall, const Eigen::Vector3d& position) {
    return placement(position, wall.runs_along_x ? 0 : -1);
  }

  [[nodiscard]] double duration() const { return plan_.walk.shots.back().time; }

  void place_shell(std::string_view name, Mesh mesh, const Transform& transform) {
    builder_.place(builder_.add_kind(name, std::move(mesh), {.occluder = true}), transform);
  }

  void add_room(const Room& room) {
    const Point half(room.width / 2, 0, room.depth / 2);
    const Point up = Point::UnitY();
    place_shell("floor", make_plain_box(-half - kSlabThickness * up, half), placement(room.centre));
    place_shell("ceiling",
                make_plain_box(kRoomHeight * up - half, (kRoomHeight + kSlabThickness) * up + half),
                placement(room.centre));
    builder_.mark("room",
                  placement(room.centre + Eigen::Vector3d(0, kRoomHeight / 2, 0)) *
                      Eigen::Scaling<double>(half.x(), kRoomHeight / 2, half.z()),
                  {.cell = true});
    furnisher_.furnish(room);
  }

  void add_wall(const Wall& wall) {
    place_shell("wall", make_room_wall(wall), frame_on(wall, wall.centre));
    if (wall.opening == Opening::window) builder_.place(pane_, frame_on(wall, wall.threshold()));
    if (wall.opening == Opening::window || wall.opening == Opening::doorway) add_portal(wall);
  }

  void add_portal(const Wall& wall) {
    const double bottom = wall.opening == Opening::window ? kSillHeight : 0;
    const Eigen::Vector3d middle(0, (bottom + kOpeningTop) / 2, 0);
    builder_.mark("portal",
                  frame_on(wall, wall.threshold() + middle) *
                      Eigen::Scaling<double>(kOpeningWidth / 2, middle.y() - bottom, 0.01),
                  {.portal = true});
  }

  /// It slides into the wall, and stands open when the walk comes by.
  void add_door(const Wall& wall) {
    constexpr double kSlide = 1;
    const double open = random_.real(3, 8);
    const double period = open + 2 * kSlide + random_.real(8, 25);
    const double middle = wall.walked_at ? *wall.walked_at : random_.real(0, 30);
    const Eigen::Vector3d shut = wall.threshold();
    const Eigen::Vector3d aside = shut + (kOpeningWidth - 0.05) * wall.along();

    Curve slide;
    Curve is_ajar{.interpolation = Interpolation::step, .times = {0}, .values = {0}};
    add_key(slide, 0, shut);
    // Every door is shut at the start.
    const double first = std::fmod(std::max(middle - open / 2 - kSlide, 0.1), period);
    for (int cycle = 0; first + cycle * period < duration(); ++cycle) {
      const double start = first + cycle * period;
      const double end = start + open + 2 * kSlide;
      add_key(slide, start, shut);
      add_key(slide, start + kSlide, aside);
      add_key(slide, end - kSlide, aside);
      add_key(slide, end, shut);
      is_ajar.times.insert(is_ajar.times.end(),
                           {static_cast<float>(start), static_cast<float>(end)});
      is_ajar.values.insert(is_ajar.values.end(), {1, 0});
    }
    builder_.place(door_, frame_on(wall, shut));
    builder_.animate().translation = std::move(slide);
    add_portal(wall);
    builder_.animate().visibility = std::move(is_ajar);
  }

  /// To and fro between two rooms.
  void add_trolley(const Wall& wall) {
    const double seconds = random_.real(4, 9);
    const Eigen::Vector3d lane = wall.threshold() + random_.real(-0.3, 0.3) * wall.along();
    const Eigen::Vector3d reach = (random_.chance(0.5) ? 2.8 : -2.8) * wall.across();
    Curve path;
    for (int leg = 0; (leg - 1) * seconds < duration(); ++leg) {
      add_key(path, leg * seconds, lane + (leg % 2 == 0 ? 1 : -1) * reach);
    }
    builder_.place(trolley_, frame_on(wall, lane + reach));
    builder_.animate().translation = std::move(path);
  }

  Random random_;
  FloorPlan plan_;
  SceneBuilder builder_{random_};
  Furnisher furnisher_{builder_, random_};

  Kind pane_ = builder_.add_kind("pane", make_window_pane());
  Kind door_ = builder_.add_kind(
      "door", make_plain_box({-kOpeningWidth / 2 - 0.03F, -0.03F, -0.025F},
                             {kOpeningWidth / 2 + 0.03F, kOpeningTop + 0.03F, 0.025F}));
  Kind trolley_ = builder_.add_kind("trolley", 4, make_trolley);
};

}  // namespace
}  // namespace cull::generators

namespace cull {

Scene generate_rooms(const RoomsOptions& options) {
  if (std::min(options.columns, options.rows) < 2 ||
      std::max(options.columns, options.rows) > 256) {
    throw InputError("rooms come in 2 to 256 columns and rows, not {} by {}", options.columns,
                     options.rows);
  }
  return generators::RoomsBuilder(options).build();
}

}  // namespace cull
