// How a culler with no pyramid answers for its verdicts.
#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libcull/backend/frame_view.h"
#include "libcull/methods/cause_names.h"
#include "raster/target.h"

namespace cull {

/// What the judge knows, for experiments on verdicts that are already given.
class Hindsight {
 public:
  virtual ~Hindsight() = default;

  [[nodiscard]] virtual const FrameView& frame() const = 0;
  /// The depth of this view with everything drawn.
  virtual const raster::Target& true_depth() = 0;
  /// Those of the items whose oriented box is wholly behind the true depth.
  virtual ItemSet hidden_boxes(std::span<const uint32_t> items) = 0;
};

/// One decision, as `explain` tells it.
struct Story {
  struct Step {
    std::string label;  ///< A word or two; empty if the step goes on from the one before.
    std::string text;
    std::optional<uint32_t> object = {};  ///< Its id and name are printed after the text.
  };

  /// Points in the world, joined in order. One point alone is a mark.
  struct Stroke {
    enum class Kind : uint8_t { plain, passed, blocked };

    std::vector<Eigen::Vector3d> points;
    bool is_closed = false;
    Kind kind = Kind::plain;
    std::string legend;  ///< What strokes of this kind are. The first of each kind is shown.
  };

  std::string phase;   ///< The step that settled the verdict, in lower case with hyphens.
  std::string reason;  ///< A clause.
  std::vector<Step> steps;
  std::vector<Stroke> strokes;  ///< Drawn over the view, and from above.
};

/// A culler's account of one frame. A cause is found by redoing the decision with one stage after
/// another made exact, in the order of the enum; the first that flips the verdict is the cause.
class Account {
 public:
  virtual ~Account() = default;

  /// Asked of items that are drawn or occluded. The rest, and those that it declines, are put down
  /// to the recipe's frustum test and the outcome's evidence.
  [[nodiscard]] virtual bool answers_for(uint32_t /*item*/) const { return true; }

  /// One cause for each item, in order. There is at least one item.
  virtual std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                                 Hindsight& hindsight) = 0;
  virtual std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                                   Hindsight& hindsight) = 0;

  virtual Story story_of(uint32_t item, const FrameView& frame) = 0;
};

}  // namespace cull
