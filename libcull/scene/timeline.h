#pragma once

#include <optional>
#include <vector>

#include "libcull/scene/path.h"
#include "libcull/scene/scene.h"
#include "libcull/scene/view.h"

namespace cull {

enum class UpAxis { y, z };

/// How a path becomes frames.
struct TimelineOptions {
  Size size;
  std::optional<int64_t> frames;  ///< Resample evenly, both ends included.
  std::optional<double> fps;      ///< The same, by rate. With neither, a frame a row.
  int samples = 1;
  bool jitter = false;  ///< TAA jitter, for shots that state none.
  double render_scale = 1;
  UpAxis up = UpAxis::y;
};

/// When a frame is, and what looks at it. The first view chooses the levels of detail.
struct Moment {
  double time = 0;
  std::vector<View> views;
};

/// The frames of a run, each worked out when asked for.
class Timeline {
 public:
  /// An empty path stands for the scene's first camera, which must then exist.
  Timeline(const Scene& scene, Path path, const TimelineOptions& options);

  [[nodiscard]] int64_t frame_count() const;
  [[nodiscard]] Moment at(int64_t frame) const;
};

}  // namespace cull
