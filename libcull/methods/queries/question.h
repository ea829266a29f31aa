#pragma once

#include <memory>
#include <span>
#include <vector>

#include "libcull/backend/packed_bounds.h"
#include "libcull/backend/work_counts.h"
#include "libcull/methods/account.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull::queries {

/// Whether some items can be seen.
struct Question {
  std::span<const uint32_t> members;  ///< Ascending.
  OrientedBox box;                    ///< Around those of them that are present.
  int64_t frame = 0;                  ///< Chooses the points of jittered rays.
};

/// The box around the recipe's bounds at some places, of which one at least is present.
OrientedBox box_around(const Recipe& recipe, const PackedBounds& bounds,
                       std::span<const uint32_t> places);

/// Grown so that rounding and snapping leave no sample of what it holds outside it or before it.
OrientedBox padded(OrientedBox box, const View& view);

/// The least distance along the view axis.
double nearest_distance(const OrientedBox& box, const View& view);

/// Whether the near plane may cut the box within the picture, as when the camera is inside it.
bool holds_camera(const OrientedBox& box, const View& view);

/// Its edges.
void add_strokes(const OrientedBox& box, const View& view, const std::string& legend, Story& story);

/// What answers questions: boxes drawn against depth, or rays.
class Asker {
 public:
  virtual ~Asker() = default;

  virtual void prepare(const FrameView& /*frame*/) {}
  /// One of these two comes before the questions on a frame: after some draws, or after all.
  virtual WorkCounts look(const FrameView& frame, const ItemSet& drawn) = 0;
  virtual void look_back(Hindsight& hindsight) = 0;

  /// Any number of threads may ask at once.
  virtual bool sees(const FrameView& frame, const Question& question, WorkCounts& work) const = 0;
  /// Adds how the question is put in this frame.
  virtual void describe(const FrameView& frame, const Question& question, Story& story) = 0;

  /// Whether only a box's faces are looked at, so that a camera inside it would miss it.
  [[nodiscard]] virtual bool draws_boxes() const = 0;
  [[nodiscard]] virtual uint64_t bytes() const = 0;
};

std::unique_ptr<Asker> make_box_asker();
std::unique_ptr<Asker> make_ray_asker(const RaySettings& settings);

}  // namespace cull::queries
