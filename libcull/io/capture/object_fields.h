#pragma once

#include <optional>

#include "libcull/io/capture/capture.h"

namespace cull {

/// What a row of a table or a record of a buffer says about an object.
struct ObjectFields {
  std::optional<Eigen::Vector3d> min;
  std::optional<Eigen::Vector3d> max;
  std::optional<Eigen::Vector3d> centre;
  std::optional<Eigen::Vector3d> half_sizes;
  std::optional<double> radius;

  std::optional<Eigen::Matrix4d> matrix;
  std::optional<Eigen::Vector3d> position;
  std::optional<Eigen::Vector4d> rotation;  ///< A quaternion: x, y, z, w.
  std::optional<Eigen::Vector3d> scales;
  std::optional<double> scale;

  /// These throw InputError unless the fields say just one thing.
  [[nodiscard]] CapturedBound bound() const;
  [[nodiscard]] CapturedTransform transform() const;
};

struct ObjectList {
  CapturedObjects objects;
  bool says_drawn = false;
};

/// Every InputError starts with the line.
ObjectList parse_object_table(std::string_view csv);

}  // namespace cull
