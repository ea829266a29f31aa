#pragma once

#include <map>
#include <vector>

#include "libcull/backend/frame_view.h"

namespace cull::queries {

/// Low-detail meshes to draw in place of hidden items. Each is made when first needed.
class StandIns {
 public:
  /// `share` of the triangles are kept, or as few more as hold the mesh's shape.
  explicit StandIns(double share) : share_(share) {}

  /// Valid until the next call. A stand-in has no holes.
  std::vector<raster::Draw> draws_for(const FrameView& frame, const ItemSet& items);

 private:
  struct Simplified {
    raster::Geometry geometry;
    uint64_t revision = 0;
  };

  double share_;
  std::map<std::pair<uint32_t, uint32_t>, Simplified> meshes_;  ///< By shape and cluster.
};

}  // namespace cull::queries
