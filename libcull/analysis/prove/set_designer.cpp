// The experiments that are laid out in advance; random_sets.cpp has the others.
#include "libcull/analysis/prove/set_designer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "datasets/generators/solids.h"
#include "libcull/methods/shader/view_kinds.h"

namespace cull::proving {
namespace {

double unit_for(const Recipe& recipe) {
  const bool bias_is_length = recipe.decision.bias_unit == kernels::kBiasDistance;
  const double unit =
      std::max({1.0, bias_is_length ? recipe.decision.bias / 4 : 0, recipe.bypass.distance / 10});
  return recipe.drop.distance > 0 ? std::min(unit, recipe.drop.distance / 40) : unit;
}

/// On the view axis, with a bounding sphere that the recipe projects to `slope`, and an outline
/// that reaches as far.
Mesh round_victim(double distance, double slope, bool is_rough) {
  constexpr int kSides = 256;
  const double sine = is_rough ? 0 : slope / std::hypot(1, slope);
  const auto radius = static_cast<float>(distance * (is_rough ? slope : sine));
  const auto rim = static_cast<float>(radius * std::sqrt(1 - sine * sine));
  Mesh mesh;
  generators::add_lathe(mesh, generators::Point::Zero(),
                        {{0, -radius}, {rim, static_cast<float>(radius * sine)}, {0, radius}},
                        kSides, generators::Point::UnitZ());
  // Half a step puts vertices on the axes, where leaks have their holes.
  const Eigen::AngleAxisf half_step(std::numbers::pi_v<float> / kSides, Eigen::Vector3f::UnitZ());
  for (Eigen::Vector3f& position : mesh.positions) position = half_step * position;
  return mesh;
}

}  // namespace

SetDesigner::SetDesigner(const Recipe& recipe, Size size, int samples, uint32_t seed)
    : size_(size),
      samples_(samples),
      unit_(unit_for(recipe)),
      far_(far_plane_for(recipe, unit_ / 10)),
      can_have_far_plane_(unsupported_kind(recipe, {.far = 1}).empty()),
      random_(seed) {}

/// The slope is that of the longer side, so that no shape of viewport needs an extreme lens.
Shot SetDesigner::plain_shot(double half_slope) const {
  const double vertical = half_slope * size_.height / std::max(size_.width, size_.height);
  return {.time = faults::kActionStart,
          .lens = {.fov_degrees = std::atan(vertical) * 360 / std::numbers::pi,
                   .near = unit_ / 10,
                   .far = far_},
          .size = size_};
}

Experiment SetDesigner::plain_experiment(std::string situation, int frames) const {
  Experiment experiment{std::move(situation), std::vector(frames, plain_shot(1)), samples_};
  for (int frame = 0; frame < frames; ++frame) experiment.shots[frame].time += frame;
  return experiment;
}

/// A square over the middle of the image.
Probe SetDesigner::card_probe(std::string name, const View& view, double distance) const {
  const Eigen::Vector2d middle(size_.width / 2.0, size_.height / 2.0);
  const Eigen::Vector2d reach = Eigen::Vector2d::Constant(std::max(middle.maxCoeff() / 4, 0.75));
  return {{std::move(name), faults::card(view, {middle - reach, middle + reach}, distance * unit_),
           faults::camera_transform(view)}};
}

Experiment SetDesigner::showing(const Leak& leak, const Recipe& recipe) const {
  const faults::PixelBox& box = leak.rectangle;
  Experiment experiment = plain_experiment(fmt::format(
      "an object over columns {:.2f} to {:.2f} and rows {:.2f} to {:.2f}, seen through a wall that "
      "is open at pixel {},{}",
      box.min().x(), box.max().x(), box.min().y(), box.max().y(), leak.hole.x(), leak.hole.y()));
  experiment.wall_distance = kWall * unit_;
  Lens& lens = experiment.shots.front().lens;
  // Close to the near plane, the wall stands out in any depth format and past any stored bias.
  lens.near = kWall * unit_ / 2;

  const double distance = kBehind * unit_;
  Probe probe{{"victim"}, faults::whole_pixel(leak.hole.x(), leak.hole.y())};
  if (recipe.bounds.shape < BoundShape::sphere) {
    probe.prop.mesh = faults::card(experiment.view(), box, distance);
  } else {
    // Only on the view axis is a sphere's outline a circle, so the axis goes where the sphere is.
    const double focal = 2 * std::max({box.sizes().x(), 1.0 * size_.width, 1.0 * size_.height});
    const Eigen::Vector2d corner(-box.center().x(), box.center().y() - size_.height);
    lens.window = {corner / focal, (corner + Eigen::Vector2d(size_.width, size_.height)) / focal};
    probe.prop.mesh = round_victim(distance, box.sizes().x() / 2 / focal,
                                   recipe.bounds.shape == BoundShape::rough_sphere);
    probe.prop.transform = faults::moved_to({0, 0, -distance});
  }
  // The sky's distance would swamp any blend of linear depths.
  if (recipe.pyramid.reduction == kernels::kReduceAverage ||
      recipe.footprint.filter != kernels::kFilterPoint) {
    probe.backdrop = {faults::whole_image(experiment.view()), 1.05 * distance};
  }
  experiment.probes = {probe};
  return experiment;
}

Experiment SetDesigner::behind_cover(Mesh (*make_cover)(Mesh), std::string_view cover) {
  Experiment experiment = plain_experiment(fmt::format("an object behind {}", cover));
  const View view = experiment.view();
  const Mesh sheet = faults::card(view, faults::whole_image(view), kWall * unit_);
  experiment.probes = {card_probe("victim", view, kBehind), {{"cover", make_cover(sheet)}}};
  return experiment;
}

Experiment SetDesigner::over_capacity(int capacity) {
  Experiment experiment =
      plain_experiment(fmt::format("{} objects for a list of {}", capacity + 1, capacity));
  const View view = experiment.view();
  // Specks between the samples take up the list without costing any pixels.
  Probe specks{{"speck", faults::card(view, faults::pixel_box(0.01, 0.01, 0.02, 0.02), unit_)}};
  specks.prop.roles.never_cull = true;
  specks.prop.copies = capacity;
  experiment.probes = {specks, card_probe("victim", view, kBehind)};
  experiment.probes.back().prop.roles.never_cull = true;
  experiment.settles = false;
  return experiment;
}

Experiment SetDesigner::slots_vacated(int frames) {
  Experiment experiment = plain_experiment(
      "a visible object that is listed after hidden ones, which then go", 1 + frames);
  const View view = experiment.view();
  experiment.wall_distance = kWall * unit_;
  for (int frame = 1; frame <= frames; ++frame) {
    experiment.probes.push_back(card_probe("hidden", view, kBehind));
    experiment.probes.back().prop.vanishes_at = experiment.shots[frame].time;
  }
  experiment.probes.push_back(card_probe("victim", view, kWall / 2));
  return experiment;
}

Experiment SetDesigner::door_opened() {
  Experiment experiment = plain_experiment("an object behind a door that opens", 2);
  const View view = experiment.view();
  experiment.probes = {card_probe("victim", view, kBehind),
                       {{"door", faults::wall(view, kWall * unit_)}}};
  experiment.probes.back().prop.vanishes_at = experiment.shots.back().time;
  return experiment;
}

}  // namespace cull::proving
