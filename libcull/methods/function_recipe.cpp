#include "libcull/methods/function_recipe.h"

#include "libcull/methods/culler.h"
#include "libcull/methods/reference_frustum.h"
#include "libcull/scene/error.h"
#include "libcull/scene/rendered.h"

namespace cull {
namespace {

class FunctionCuller final : public Culler {
 public:
  explicit FunctionCuller(std::shared_ptr<const CullFunction> function)
      : function_(std::move(function)) {}

  Outcome cull(const FrameView& frame) override {
    const uint32_t count = frame.items.count();
    const ItemSet none(count);
    Selection selection = (*function_)(frame);
    if (selection.dropped.words().empty()) selection.dropped = none;
    if (selection.drawn.words().size() != none.words().size() ||
        selection.dropped.words().size() != none.words().size()) {
      throw InputError("the culler's sets are not sized for the frame's {} items", count);
    }
    const ItemSet rendered = ItemSet::where(
        count, [&](uint32_t item) { return is_rendered(frame.pose, frame.items.object_of(item)); });

    Verdicts verdicts(count);
    verdicts.mark_occluded(in_reference_frustum(frame));
    verdicts.low |= selection.dropped & verdicts.high;
    verdicts.mark_drawn(selection.drawn & rendered);
    return {std::move(verdicts), none, none, none, none};
  }

  WorkCounts finish(const FrameView& /*frame*/) override { return {}; }

 private:
  std::shared_ptr<const CullFunction> function_;
};

}  // namespace

Recipe function_recipe(std::string name, CullFunction function) {
  // Shared, so that all views, and all copies of the recipe, call the one function.
  const auto shared = std::make_shared<const CullFunction>(std::move(function));
  return {.name = std::move(name), .method = Method::external, .external = [shared](Backend&) {
            return std::make_unique<FunctionCuller>(shared);
          }};
}

}  // namespace cull
