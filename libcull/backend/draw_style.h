#pragma once

namespace cull {

/// How a depth pass departs from what a renderer shows. The default does not.
struct DrawStyle {
  bool as_boxes = false;
  bool fills_holes = false;    ///< Ignores alpha masks.
  bool draws_blended = false;  ///< Blended surfaces write depth.
  bool draws_backs = false;    ///< Single-sided surfaces hide from behind too.
  bool float_world = false;    ///< Positions are rounded to floats before the eye is subtracted.
  double bias = 0;             ///< Away from the camera, as a share of the bound's diagonal.
  double slope_bias = 0;       ///< In pixels of the depth gradient.

  bool operator==(const DrawStyle&) const = default;
};

}  // namespace cull
