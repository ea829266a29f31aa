#include "libcull/methods/shader/controls.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/view_kinds.h"
#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

using Overrides = std::vector<std::string>;

/// Just over a power of two, so that a lookup which ignores the texture's padding goes far astray.
constexpr Size kControlSize{576, 320};
constexpr int kQuadrants = 4;

/// Of the controls in all four scenes.
struct ControlCount {
  [[nodiscard]] bool passes() const { return visible_culled == 0 && hidden_drawn == 0; }

  int visible = 0;
  int hidden = 0;
  int visible_culled = 0;
  int hidden_drawn = 0;
  bool has_no_first_draws = false;
};

Eigen::Vector2i middle_of_quadrant(int quadrant) {
  return {kControlSize.width / 4 * (1 + 2 * (quadrant % 2)),
          kControlSize.height / 4 * (1 + 2 * (quadrant / 2))};
}

/// A wall with a wide window in one quadrant after another. Each quadrant has one object behind the
/// wall and one before it.
ControlCount run_controls(ShaderRig& rig, bool ends_at_failure) {
  constexpr int kWindowReach = 48;
  constexpr double kRadiusInPixels = 5;
  const Recipe& recipe = rig.recipe();
  const double unit = recipe.drop.distance > 0 ? std::min(recipe.drop.distance / 40, 1.0) : 1;
  const View view{.axes = Eigen::AngleAxisd(1, Eigen::Vector3d(1, 2, 3).normalized()).matrix(),
                  .window = {Eigen::Vector2d(-0.9, -0.5), Eigen::Vector2d(0.9, 0.5)},
                  .near = unit / 2,
                  .far = far_plane_for(recipe, unit / 2),
                  .size = kControlSize,
                  .texture_size = kControlSize};
  PackedBounds bounds(2 * kQuadrants);
  for (int item = 0; item < 2 * kQuadrants; ++item) {
    const double distance = unit * (item < kQuadrants ? 20 : 3.8);
    const Eigen::Vector2d at =
        window_point(view, middle_of_quadrant(item % kQuadrants).cast<double>());
    const double radius = distance * kRadiusInPixels / kControlSize.height;
    bounds.set(
        item,
        probe_bound(recipe, view, distance * Eigen::Vector3d(at.x(), at.y(), -1), {radius, radius}),
        kernels::kFlagPresent);
  }

  ControlCount count;
  ShaderPyramid pyramid;
  for (int open = 0; open < kQuadrants && (count.passes() || !ends_at_failure); ++open) {
    raster::Target depth = flat_depth(view, 5 * unit);
    const Eigen::Vector2i corner = middle_of_quadrant(open).array() - kWindowReach;
    for (int row = 0; row < 2 * kWindowReach; ++row) {
      std::fill_n(depth.depths() + depth.index(corner.x(), corner.y() + row), 2 * kWindowReach, 0);
    }
    rig.reduce(pyramid, depth, view);
    const ItemSet drawn = rig.drawn_at_rest({view, view, pyramid, bounds});
    if (open == 0 && recipe.shader->replaces(ShaderPhase::early)) {
      ShaderPyramid& old = uses_old_depth(recipe) ? pyramid : rig.empty_pyramid();
      count.has_no_first_draws =
          rig.drawn_by(ShaderPhase::early, {view, view, old, bounds}, ItemSet::all(bounds.count()))
              .empty();
    }
    for (int item = 0; item < 2 * kQuadrants; ++item) {
      const bool is_visible = item == open || item >= kQuadrants;
      ++(is_visible ? count.visible : count.hidden);
      if (drawn.contains(item) != is_visible)
        ++(is_visible ? count.visible_culled : count.hidden_drawn);
    }
  }
  return count;
}

/// For each convention, the values that the recipe does not state.
std::vector<Overrides> other_conventions(const Recipe& recipe) {
  std::vector<Overrides> conventions;
  for (const std::string_view key : {"shader.origin", "shader.clip_y", "shader.forward",
                                     "shader.vectors", "shader.clip_depth", "depth.encoding"}) {
    const Setting& setting = find_setting(key);
    conventions.emplace_back();
    for (const Setting::Choice& choice : setting.choices) {
      if (choice.name == setting.text(recipe)) continue;
      conventions.back().push_back(fmt::format("{}={}", key, choice.name));
    }
  }
  if (recipe.pyramid.base == BaseSize::native && recipe.pyramid.pad == 1) {
    conventions.push_back({"pyramid.base=power-of-two"});
  }
  return conventions;
}

/// Adds to `found` each way to pass the controls with `more` further changes from `conventions`.
void try_conventions(const Recipe& recipe, std::span<const Overrides> conventions, int more,
                     const Overrides& so_far, std::vector<Overrides>& found) {
  if (more == 0) {
    ShaderRig rig(recipe);
    if (run_controls(rig, true).passes()) found.push_back(so_far);
    return;
  }
  for (size_t first = 0; first < conventions.size(); ++first) {
    for (const std::string& assignment : conventions[first]) {
      Recipe changed = recipe;
      apply_override(changed, assignment);
      Overrides overrides = so_far;
      overrides.push_back(assignment);
      try_conventions(changed, conventions.subspan(first + 1), more - 1, overrides, found);
    }
  }
}

std::string wiring_advice(const ControlCount& count, const std::vector<Overrides>& ways) {
  const bool is_inverted =
      count.visible_culled == count.visible && count.hidden_drawn == count.hidden;
  const std::string opening =
      is_inverted ? "Every verdict is inverted, as if it gave what is occluded. " : "";
  if (ways.empty()) {
    return opening +
           "No other convention helps; check what it is given, and how its verdicts are read";
  }
  std::vector<std::string> texts;
  texts.reserve(ways.size());
  for (const Overrides& way : ways) texts.push_back(fmt::format("{}", fmt::join(way, " and ")));
  const bool ignores_padding = ways.back().back().starts_with("pyramid.base");
  return opening +
         fmt::format(
             "It passes with {}{}. If that is the engine's convention, state it in the recipe",
             fmt::join(texts, ", or with "),
             ignores_padding ? ", where the pyramid is not padded and uv_scale is 1" : "");
}

std::vector<std::string> find_wiring(ShaderRig& rig) {
  constexpr int kMostChanges = 3;
  const Recipe& recipe = rig.recipe();
  const ControlCount count = run_controls(rig, false);
  // With no first draws the test would only ever see sky, and no scene could show its faults.
  if (count.passes() && count.has_no_first_draws) {
    throw InputError(
        "{}: the shader failed its controls, so nothing was judged: its early phase draws nothing, "
        "not even what was visible a frame before. Check that shader.persistent lists the buffer "
        "that remembers it",
        recipe.name);
  }
  if (count.passes()) return {};
  std::vector<Overrides> ways;
  for (int changes = 1; changes <= kMostChanges && ways.empty(); ++changes) {
    try_conventions(recipe, other_conventions(recipe), changes, {}, ways);
  }
  const bool culls_wrongly = count.visible_culled > 0;
  if (culls_wrongly && recipe.shader->trust_wiring)
    return ways.empty() ? Overrides() : ways.front();
  throw InputError(
      "{}: the shader failed its controls, so nothing was judged: it culled {} of {} visible ones "
      "and drew {} of {} hidden ones. {}{}",
      recipe.name, count.visible_culled, count.visible, count.hidden_drawn, count.hidden,
      wiring_advice(count, ways),
      culls_wrongly ? ". If the recipe is right, the fault is the shader's, and "
                      "shader.trust_wiring=true judges it"
                    : "");
}

}  // namespace

std::vector<std::string> check_controls(ShaderRig& rig) {
  ShaderSet& set = rig.shaders();
  const std::string key = to_toml(rig.recipe());
  const auto& own_callback = rig.recipe().shader->own_callback;
  {
    const std::lock_guard lock(set.wirings_turn);
    const auto known = set.wirings.find(key);
    if (known != set.wirings.end() && known->second.own_callback.lock() == own_callback) {
      return known->second.overrides;
    }
  }
  // Not under the lock, as a callback may wait for an interpreter that another thread holds.
  std::vector<std::string> overrides = find_wiring(rig);
  const std::lock_guard lock(set.wirings_turn);
  set.wirings[key] = {own_callback, overrides};
  return overrides;
}

}  // namespace cull
