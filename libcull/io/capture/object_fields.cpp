#include "libcull/io/capture/object_fields.h"

namespace cull {

CapturedBound ObjectFields::bound() const {
  CapturedBound bound;
  if (min && max && !centre && !half_sizes && !radius) {
    bound = {(*min + *max) / 2, (*max - *min) / 2};
  } else if (centre && !min && !max && half_sizes && !radius) {
    bound = {*centre, *half_sizes};
  } else if (centre && !min && !max && !half_sizes && radius) {
    bound = {*centre, Eigen::Vector3d::Constant(*radius), true};
  } else {
    throw InputError("a bound is just one of: min and max, center and half, center and radius");
  }
  if (!is_within_reach(bound.centre) || !is_within_reach(bound.half_sizes)) {
    throw InputError("a number of the bound {}", kOutOfReach);
  }
  if (bound.half_sizes.minCoeff() < 0) {
    throw InputError("{}", min ? "min is greater than max" : "the bound's size is negative");
  }
  return bound;
}

CapturedTransform ObjectFields::transform() const {
  CapturedTransform result = CapturedTransform::Identity();
  if (matrix) {
    if (position || rotation || scales || scale) {
      throw InputError("a transform is a matrix, or a position, rotation and scale, but not both");
    }
    if (!matrix->row(3).isApprox(Eigen::RowVector4d::UnitW(), 1e-5)) {
      throw InputError("the transform's last row is not 0, 0, 0, 1; is it transposed?");
    }
    result = matrix->topRows<3>();
  }
  if (rotation) {
    constexpr double kLoosestPacking = 0.02;
    if (!(std::abs(rotation->norm() - 1) < kLoosestPacking)) {
      throw InputError("the rotation has length {:.4g}, so it is no quaternion", rotation->norm());
    }
    result.leftCols<3>() = Eigen::Quaterniond(rotation->normalized()).toRotationMatrix();
  }
  if (scales) result.leftCols<3>() *= scales->asDiagonal();
  result.leftCols<3>() *= scale.value_or(1);
  if (position) result.col(3) = *position;
  if (!is_within_reach(result)) throw InputError("a number of the transform {}", kOutOfReach);
  return result;
}

}  // namespace cull
