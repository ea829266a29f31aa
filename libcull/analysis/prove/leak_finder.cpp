#include "libcull/analysis/prove/leak_finder.h"

#include <algorithm>
#include <cmath>

#include "raster/viewport.h"

namespace cull::proving {
namespace {

/// In pixels: more than snapping and float rounding move an edge of a real object.
constexpr double kLeeway = 1.0 / 64;

}  // namespace

bool LeakFinder::needs_square() const {
  return recipe_->bounds.shape >= BoundShape::sphere;
}

bool LeakFinder::is_tested(const Eigen::AlignedBox2d& rectangle) const {
  const double longer = rectangle.sizes().maxCoeff();
  const double aspect = recipe_->bypass.aspect;
  const Eigen::AlignedBox2d screen(Eigen::Vector2d::Constant(kLeeway),
                                   Eigen::Vector2d(pixels(0) - kLeeway, pixels(1) - kLeeway));
  return longer > recipe_->drop.size + kLeeway &&
         (aspect == 0 || longer + kLeeway < aspect * rectangle.sizes().minCoeff()) &&
         (!recipe_->bypass.offscreen || screen.contains(rectangle));
}

bool LeakFinder::shows_through(const Leak& leak) const {
  const Eigen::Vector2d reach = leak.rectangle.sizes().array() / 2 - kLeeway;
  if (reach.minCoeff() <= 0) return false;
  return std::ranges::any_of(
      raster::sample_positions(view_->samples), [&](const raster::SamplePosition& sample) {
        const Eigen::Vector2d at =
            leak.hole.cast<double>() + Eigen::Vector2d(sample.x, sample.y) / 16;
        const Eigen::Vector2d share = (at - leak.rectangle.center()).cwiseQuotient(reach);
        return (needs_square() ? share.norm() : share.cwiseAbs().maxCoeff()) < 1;
      });
}

bool LeakFinder::holds(const Leak& leak) const {
  if (!is_tested(leak.rectangle) || !shows_through(leak)) return false;
  for (const double low : {-kLeeway, kLeeway}) {
    for (const double high : {-kLeeway, kLeeway}) {
      const Eigen::AlignedBox2d moved(leak.rectangle.min() + Eigen::Vector2d::Constant(low),
                                      leak.rectangle.max() + Eigen::Vector2d::Constant(high));
      if (!model_->culls(moved, leak.hole)) return false;
    }
  }
  return true;
}

std::optional<Leak> LeakFinder::completing(int axis, const Stretch& side, int pixel) const {
  const int other = 1 - axis;
  Leak leak;
  leak.rectangle.min()[axis] = side.least;
  leak.rectangle.max()[axis] = side.most;
  leak.hole[axis] = pixel;
  const auto works_with = [&](double length, double within_pixel) {
    // The middle and the two ends line up with the texels in different ways.
    const int inset = std::min(static_cast<int>(std::lround(length / 2)), pixels(other) - 1);
    for (const int middle : {pixels(other) / 2, inset, pixels(other) - 1 - inset}) {
      leak.hole[other] = middle;
      leak.rectangle.min()[other] = middle + within_pixel - length / 2;
      leak.rectangle.max()[other] = middle + within_pixel + length / 2;
      if (holds(leak)) return true;
    }
    return false;
  };
  // The tip of a circle covers a sample only if the two are in line.
  for (const raster::SamplePosition& sample : raster::sample_positions(view_->samples)) {
    if (works_with(side.most - side.least, (other == 0 ? sample.x : sample.y) / 16.0)) return leak;
  }
  if (needs_square()) return std::nullopt;
  // Odd lengths, less a little: they end just inside a pixel, and reach every level.
  for (int length = 1; length < 4 * pixels(other); length += 2 * (length / 4 + 1)) {
    if (works_with(length - 0.25, 0.5)) return leak;
  }
  return std::nullopt;
}

std::optional<Leak> LeakFinder::at_random(generators::Random& random, float longest) const {
  Leak leak;
  double length = 0;
  for (int axis = 0; axis < 2; ++axis) {
    if (axis == 0 || !needs_square()) length = std::pow(2 * longest, random.real(0, 1)) / 2;
    // Edges are where both pyramids and footprints go wrong.
    const int anywhere = random.integer(0, pixels(axis) - 1);
    leak.hole[axis] = random.chance(0.8F) ? anywhere : random.integer(0, 1) * (pixels(axis) - 1);
    const double inset = std::min<double>(random.real(0, 1), length);
    const double before[] = {inset, length - inset, length * random.real(0, 1), length / 2};
    leak.rectangle.min()[axis] = leak.hole[axis] + 0.5 - random.pick(before);
    leak.rectangle.max()[axis] = leak.rectangle.min()[axis] + length;
  }
  return holds(leak) ? std::optional(leak) : std::nullopt;
}

}  // namespace cull::proving
