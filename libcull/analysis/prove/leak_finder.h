#pragma once

#include "datasets/generators/random.h"
#include "libcull/analysis/prove/leaks.h"
#include "libcull/analysis/prove/lookup_model.h"

namespace cull::proving {

/// Finds whole rectangles that leak and that an object could have under the recipe's rules.
class LeakFinder {
 public:
  /// All three must outlive this.
  LeakFinder(const Recipe& recipe, const View& view, const LookupModel& model)
      : recipe_(&recipe), view_(&view), model_(&model) {}

  /// Looks for the other side of a rectangle, given one that leaves a pixel unread.
  [[nodiscard]] std::optional<Leak> completing(int axis, const Stretch& side, int pixel) const;
  /// One try, with sides of up to `longest` pixels.
  [[nodiscard]] std::optional<Leak> at_random(generators::Random& random, float longest) const;

 private:
  [[nodiscard]] bool needs_square() const;
  [[nodiscard]] bool is_tested(const Eigen::AlignedBox2d& rectangle) const;
  [[nodiscard]] bool shows_through(const Leak& leak) const;
  [[nodiscard]] bool holds(const Leak& leak) const;
  [[nodiscard]] int pixels(int axis) const {
    return axis == 0 ? view_->size.width : view_->size.height;
  }

  const Recipe* recipe_;
  const View* view_;
  const LookupModel* model_;
};

}  // namespace cull::proving
