#pragma once

#include <vector>

#include "libcull/methods/software/software_kernels.h"
#include "libcull/methods/welded_part.h"

namespace cull::software {

/// A few dozen triangles that lie together, face alike and belong to surfaces of about one size.
struct CutPiece {
  std::vector<raster::Point3> positions;
  std::vector<PackedPair> pairs;
  uint32_t triangle_count = 0;
  Eigen::AlignedBox3f box;
  Eigen::Vector3f cone_axis;
  float cone_sine = 1;  ///< Of the widest angle between the axis and a normal.
  float surface = 0;    ///< The area of the connected surface that it is a part of, roughly.
};

/// Those of the largest surfaces come first.
std::vector<CutPiece> cut_pieces(const WeldedPart& part);

}  // namespace cull::software
