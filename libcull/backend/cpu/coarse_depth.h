#pragma once

#include <Eigen/Core>
#include <vector>

#include "libcull/scene/screen_box.h"
#include "raster/target.h"

namespace cull {

/// The farthest depth in each square of an image that is being drawn, over all its samples. It
/// shares nothing with the pyramids that are being judged.
class CoarseDepth {
 public:
  /// For an image with nothing in it.
  void clear(const raster::Viewport& viewport);
  /// Notes that something is drawn there.
  void mark(const ScreenBox& box);
  /// Reads what has been marked since the last call.
  void refresh(const raster::Target& image);

  /// Whether the box lies behind everything under it, by more than a decal may.
  [[nodiscard]] bool hides(const ScreenBox& box, const View& view) const;

 private:
  static constexpr int kSide = 8;

  struct Columns {
    int first;
    int end;
  };

  Eigen::ArrayXXf farthest_;     ///< By column, then row.
  std::vector<Columns> marked_;  ///< For each row.
};

}  // namespace cull
