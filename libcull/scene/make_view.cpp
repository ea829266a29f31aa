#include "libcull/scene/make_view.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cull {
namespace {

/// The sine below which two directions count as one. Rounding to floats, in the engine that logged
/// them, would otherwise spin the image of a camera that looks straight down.
constexpr double kParallelSine = 1e-5;

Eigen::Matrix3d axes_of_shot(const Shot& shot, UpAxis default_up, const Eigen::Vector3d& hint) {
  const Eigen::Vector3d back = (shot.eye - shot.target).normalized();
  Eigen::Vector3d up = back.cross(right_of(shot, default_up).value_or(hint));
  up = up.norm() > kParallelSine ? up.normalized() : back.unitOrthogonal();
  Eigen::Matrix3d axes;
  axes << up.cross(back) * (shot.mirrored ? -1 : 1), up, back;
  return axes;
}

Eigen::AlignedBox2d window_of_lens(const Lens& lens, Size viewport) {
  if (lens.window) return *lens.window;
  const double half_height = lens.orthographic
                                 ? lens.ortho_height / 2
                                 : std::tan(lens.fov_degrees * std::numbers::pi / 360);
  const Eigen::Vector2d corner(half_height * viewport.width / viewport.height, half_height);
  return {-corner, corner};
}

/// Just past the farthest corner of the bounds, as depth is a float spread evenly up to it.
double far_around(const Eigen::AlignedBox3d& bounds, const View& view) {
  if (bounds.isEmpty()) return view.near + std::max(1000.0, std::abs(view.near));
  const Eigen::Vector3d forward = -view.axes.col(2);
  const double reach =
      forward.dot(bounds.center() - view.eye) + forward.cwiseAbs().dot(bounds.sizes()) / 2;
  const double margin = std::max(std::abs(reach), std::abs(view.near)) / 64;
  return std::max(reach, view.near) + (margin > 0 ? margin : 1);
}

/// Sliding an orthographic eye along its axis changes no pixel.
void move_eye_behind_near_plane(View& view) {
  const double range = view.far - view.near;
  const double near = range / 1024;
  view.eye_setback = near - view.near;
  view.eye += view.axes.col(2) * view.eye_setback;
  view.near = near;
  view.far = near + range;
}

double halton(int64_t index, int base) {
  double value = 0;
  for (double digit = 1.0 / base; index > 0; index /= base, digit /= base) {
    value += digit * static_cast<double>(index % base);
  }
  return value;
}

Eigen::Vector2d taa_jitter(int64_t frame) {
  constexpr int kPhases = 8;
  const int64_t index = frame % kPhases + 1;  // The sequence's point 0 is a pixel's corner.
  return {halton(index, 2) - 0.5, halton(index, 3) - 0.5};
}

}  // namespace

std::optional<Eigen::Vector3d> right_of(const Shot& shot, UpAxis default_up) {
  const Eigen::Vector3d up = shot.up.value_or(up_vector(default_up)).normalized();
  const Eigen::Vector3d right = (shot.target - shot.eye).normalized().cross(up);
  if (right.norm() <= kParallelSine) return std::nullopt;
  return right.normalized();
}

View make_view(const Shot& shot, const TimelineOptions& options, const ViewContext& context) {
  View view;
  view.eye = shot.eye;
  view.axes = axes_of_shot(shot, options.up, context.right);
  view.cut = shot.cut;

  const Size viewport = shot.size.value_or(options.size);
  view.size = scaled_size(viewport, shot.render_scale.value_or(options.render_scale));
  view.texture_size = {std::max(viewport.width, view.size.width),
                       std::max(viewport.height, view.size.height)};
  view.samples = options.samples;
  if (options.jitter) view.jitter = taa_jitter(context.frame);
  if (shot.jitter) view.jitter = *shot.jitter;

  const Lens& lens = shot.lens;
  view.orthographic = lens.orthographic;
  view.window = window_of_lens(lens, viewport);
  view.near = lens.near.value_or(std::min(context.near, lens.far / 10));
  view.far = lens.far;
  if (view.orthographic) {
    if (std::isinf(view.far)) view.far = far_around(context.scene_bounds, view);
    if (view.near <= 0) move_eye_behind_near_plane(view);
  }
  return view;
}

}  // namespace cull
