#include "libcull/scene/path.h"

#include <algorithm>
#include <cmath>

namespace cull {
namespace {

/// The smallest length, so that its reciprocal is still a coordinate.
constexpr double kSmallestLength = 1 / kLargestCoordinate;

void check_magnitude(std::string_view name, double value) {
  if (!(std::abs(value) <= kLargestCoordinate)) {
    throw InputError("{} holds {}, past the limit of {}", name, value, kLargestCoordinate);
  }
}

void check_magnitudes(std::string_view name, const auto& vector) {
  for (const double value : vector) check_magnitude(name, value);
}

void check_length(std::string_view name, double value) {
  check_magnitude(name, value);
  if (value <= 0) throw InputError("{} is {}, but must be above 0", name, value);
  if (value < kSmallestLength) {
    throw InputError("{} is {}, under the limit of {}", name, value, kSmallestLength);
  }
}

/// By enough that rounding cannot close the gap on the way to another row.
bool is_clearly_below(double low, double high) {
  return high - low >= std::max(kSmallestLength, 1e-9 * std::abs(high));
}

void check_lens(const Lens& lens) {
  if (lens.window) {
    check_magnitudes("the window", lens.window->min());
    check_magnitudes("the window", lens.window->max());
    if (!is_clearly_below(lens.window->min().x(), lens.window->max().x()) ||
        !is_clearly_below(lens.window->min().y(), lens.window->max().y())) {
      throw InputError("the window's right must be beyond its left, and its top above its bottom");
    }
  } else if (lens.orthographic) {
    check_length("ortho_height", lens.ortho_height);
  } else {
    check_length("fov", lens.fov_degrees);
    if (lens.fov_degrees >= 180) {
      throw InputError("fov is {}, but must be under 180 degrees", lens.fov_degrees);
    }
  }

  if (lens.near) (lens.orthographic ? check_magnitude : check_length)("near", *lens.near);
  if (lens.far == std::numeric_limits<double>::infinity()) return;
  check_magnitude("far", lens.far);
  if (!is_clearly_below(lens.near.value_or(0), lens.far)) {
    throw InputError("far is {}, but must be beyond near; leave it empty for no far plane",
                     lens.far);
  }
}

template <class Vector>
Vector lerp_vector(const Vector& from, const Vector& to, double fraction) {
  return from.binaryExpr(to, [=](double a, double b) { return std::lerp(a, b, fraction); });
}

Lens lens_between(const Lens& from, const Lens& to, double fraction) {
  Lens lens = from;
  if (from.orthographic != to.orthographic) return lens;
  if (from.window && to.window) {
    lens.window.emplace(lerp_vector(from.window->min(), to.window->min(), fraction),
                        lerp_vector(from.window->max(), to.window->max(), fraction));
  } else if (!from.window && !to.window) {
    lens.fov_degrees = std::lerp(from.fov_degrees, to.fov_degrees, fraction);
    lens.ortho_height = std::lerp(from.ortho_height, to.ortho_height, fraction);
  }
  // Near and far move together or not at all, so that they never cross.
  if (from.near.has_value() == to.near.has_value() && std::isinf(from.far) == std::isinf(to.far)) {
    if (from.near && to.near) lens.near = std::lerp(*from.near, *to.near, fraction);
    if (std::isfinite(from.far)) lens.far = std::lerp(from.far, to.far, fraction);
  }
  return lens;
}

}  // namespace

void check_shot(std::span<const Shot> shots, size_t index) {
  const Shot& shot = shots[index];
  check_magnitude("time", shot.time);
  if (index > 0 && shot.time < shots[index - 1].time) {
    throw InputError("time goes back from {} to {}; sort the rows by time", shots[index - 1].time,
                     shot.time);
  }
  check_magnitudes("the eye", shot.eye);
  check_magnitudes("the target", shot.target);
  if ((shot.target - shot.eye).norm() < kSmallestLength) {
    throw InputError("the target equals the eye, so the camera looks nowhere");
  }
  if (shot.up) {
    check_magnitudes("up", *shot.up);
    if (shot.up->norm() < kSmallestLength) throw InputError("up is 0,0,0, which is no direction");
  }
  check_lens(shot.lens);

  scaled_size(shot.size.value_or(Size{1, 1}), shot.render_scale.value_or(1));
  if (shot.jitter && !(shot.jitter->array().abs() <= kViewportSideLimit.most).all()) {
    throw InputError("jitter is past the limit of {} pixels", kViewportSideLimit.most);
  }
}

Size scaled_size(Size viewport, double render_scale) {
  constexpr double kLargestScale = 4;
  if (!(render_scale > 0 && render_scale <= kLargestScale)) {
    throw InputError("the render scale is {}, but must be above 0 and at most {}", render_scale,
                     kLargestScale);
  }
  if (viewport.width < 1 || viewport.height < 1) {
    throw InputError("a viewport of {}x{} has no pixels", viewport.width, viewport.height);
  }
  const auto scaled = [&](int side) {
    kViewportSideLimit.check(side);
    const int pixels = std::max(1, static_cast<int>(std::lround(side * render_scale)));
    kViewportSideLimit.check(pixels);
    return pixels;
  };
  return {scaled(viewport.width), scaled(viewport.height)};
}

Shot shot_between(const Shot& from, const Shot& to, double fraction,
                  const Eigen::Vector3d& default_up) {
  Shot shot = from;
  shot.time = std::lerp(from.time, to.time, fraction);
  shot.eye = lerp_vector(from.eye, to.eye, fraction);
  shot.target = lerp_vector(from.target, to.target, fraction);
  if (from.up || to.up) {
    shot.up = lerp_vector<Eigen::Vector3d>(from.up.value_or(default_up).normalized(),
                                           to.up.value_or(default_up).normalized(), fraction);
  }
  shot.lens = lens_between(from.lens, to.lens, fraction);
  return shot;
}

Shot shot_along(const Eigen::Vector3d& eye, const Eigen::Vector3d& forward) {
  Shot shot;
  shot.eye = eye;
  shot.target = eye + forward * std::max(1.0, eye.norm() * 1e-4);
  return shot;
}

}  // namespace cull
