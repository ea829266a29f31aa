#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libcull/backend/backend.h"
#include "libcull/backend/frame_view.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

class Account;

/// What the deciding occlusion test looked at, so that it can be redone with parts made exact.
struct Evidence {
  DepthRef depth;  ///< Null if there was nothing yet to test against.
  /// The same draws with positions kept in double, and then also with real meshes and materials.
  DepthRef precise_depth;
  DepthRef faithful_depth;
  const CpuPyramid* pyramid = nullptr;  ///< Of `depth`, if it is still at hand.
  View depth_view;                      ///< The view that the depth was drawn for.
  View lookup_view;         ///< The camera that bounds were projected with, at the depth's size.
  int64_t frame = 0;        ///< When the test ran.
  bool is_current = false;  ///< Whether the depth shows this frame.
  ItemSet occluders;        ///< The items in the depth, if it is current.
  ItemSet exempt;           ///< Kept by role or rule, without a test.
};

/// Whether a recipe's depth holds its occluders just as a renderer would draw them now.
inline bool is_faithful(const Recipe& recipe, const Evidence& evidence) {
  return evidence.is_current && evidence.depth == evidence.faithful_depth &&
         recipe.occluders.bias == 0 && recipe.occluders.slope_bias == 0;
}

struct Outcome {
  /// These verdicts, with every set empty and nothing to back them.
  static Outcome of(Verdicts verdicts) {
    const ItemSet none(32 * verdicts.drawn.words().size());
    return {std::move(verdicts), none, none, none, none};
  }

  Verdicts verdicts;
  ItemSet first_draws;         ///< Drawn into depth before the first pyramid of this frame.
  ItemSet second_draws;        ///< Drawn after a test against that pyramid.
  ItemSet overflowed;          ///< Passed, but did not fit the list.
  ItemSet mismapped;           ///< Occluded only by another item's result.
  uint64_t pyramid_bytes = 0;  ///< Or what a method with no pyramid holds instead.
  std::optional<Evidence> evidence;
  Account* account = nullptr;  ///< From a method with no pyramid. The culler owns it.
  /// Low-detail meshes drawn in place of occluded items, under their ids, ascending.
  std::vector<raster::Draw> stand_ins;
  std::vector<std::string> warnings;  ///< For the user, who is shown each text once.
};

/// Culls one view, frame after frame.
class Culler {
 public:
  virtual ~Culler() = default;

  /// Comes before each `cull`, for work that an engine would do offline. It is not timed.
  virtual void prepare(const FrameView& /*frame*/) {}
  /// Lets a backend that runs ahead record a frame early. The frames that it is called for must be
  /// the next that `cull` and `finish` get, in the same order. A culler may ignore all or none.
  virtual void run_ahead(const FrameView& /*frame*/, bool /*depth_will_be_read*/) {}
  /// The outcome's evidence, account and stand-ins last until `finish`, and so must `frame`.
  virtual Outcome cull(const FrameView& frame) = 0;
  /// Does the work that only later frames need, and counts all of this frame's.
  virtual WorkCounts finish(const FrameView& frame) = 0;
};

/// The backend must outlive the culler. `ids` is for the depth images of its evidence.
std::unique_ptr<Culler> make_culler(const Recipe& recipe, Backend& backend,
                                    raster::Ids ids = raster::Ids::none);

}  // namespace cull
