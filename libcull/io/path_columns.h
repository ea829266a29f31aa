#pragma once

#include <cstddef>
#include <span>

#include "libcull/io/csv_header.h"

namespace cull {

/// Indices into `path_columns`. A group, such as a vector, has its first column's index.
namespace path_column {
enum : size_t {
  kTime = 0,
  kEye = kTime + 1,
  kTarget = kEye + 3,
  kUp = kTarget + 3,
  kFov = kUp + 3,
  kOrthoHeight,
  kNear,
  kFar,
  kOrthographic,
  kWindow,
  kMirrored = kWindow + 4,
  kCut,
  kView,
  kSize,
  kRenderScale = kSize + 2,
  kJitter,
  kViewMatrix = kJitter + 2,
  kProjection = kViewMatrix + 16,
  kClipY = kProjection + 16,
  kClipZMin,
  kDepthEncoding,
  kCount,
};
}  // namespace path_column

/// Every column of a path file, in the order they are written.
std::span<const CsvColumn> path_columns();

}  // namespace cull
