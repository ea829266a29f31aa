// Perspective-correct mask coordinates over a triangle. They come from the vertices before clipping
// and snapping, so a hole lies where a ray would find it.
#ifndef CULL_RASTER_SURFACE_KERNEL_H
#define CULL_RASTER_SURFACE_KERNEL_H

#include "raster/lanes/scalar.h"
#include "raster/setup_params.h"

SCALAR_BEGIN

#ifdef __cplusplus
using kernels::kSubpixels;
using kernels::SampleGrid;
#endif

struct MaskPoint {
  float u;
  float v;
  float alpha;
};

/// A point in homogeneous pixels, or the linear function x * pixel_x + y * pixel_y + w.
struct Homogeneous {
  double x;
  double y;
  double w;
};

/// Each is divided by clip w, which makes it linear on screen.
struct Surface {
  Homogeneous u;
  Homogeneous v;
  Homogeneous alpha;
  Homogeneous one;
};

SCALAR Homogeneous in_pixels(IN(SampleGrid) grid, double x, double y, double w) {
  const double per_subpixel = double(1) / double(kSubpixels);
  precise Homogeneous point = {
      (double(grid.centre_x) * w + double(grid.half_width) * x) * per_subpixel,
      (double(grid.centre_y) * w - double(grid.half_height) * y) * per_subpixel, w};
  return point;
}

/// A corner's weight is the cross product of the other two (Olano and Greer, "Triangle scan
/// conversion using 2D homogeneous coordinates").
SCALAR Homogeneous weight_opposite(IN(Homogeneous) p, IN(Homogeneous) q) {
  precise Homogeneous weight = {p.y * q.w - p.w * q.y, p.w * q.x - p.x * q.w,
                                p.x * q.y - p.y * q.x};
  return weight;
}

SCALAR Homogeneous weighted(IN(Homogeneous) a, IN(Homogeneous) b, IN(Homogeneous) c, double at_a,
                            double at_b, double at_c) {
  precise Homogeneous sum = {(a.x * at_a + b.x * at_b) + c.x * at_c,
                             (a.y * at_a + b.y * at_b) + c.y * at_c,
                             (a.w * at_a + b.w * at_b) + c.w * at_c};
  return sum;
}

SCALAR Surface surface_over(IN(Homogeneous) first, IN(Homogeneous) second, IN(Homogeneous) third,
                            IN(MaskPoint) at_a, IN(MaskPoint) at_b, IN(MaskPoint) at_c) {
  Homogeneous a = weight_opposite(second, third);
  Homogeneous b = weight_opposite(third, first);
  Homogeneous c = weight_opposite(first, second);
  Surface surface = {
      weighted(a, b, c, at_a.u, at_b.u, at_c.u), weighted(a, b, c, at_a.v, at_b.v, at_c.v),
      weighted(a, b, c, at_a.alpha, at_b.alpha, at_c.alpha), weighted(a, b, c, 1, 1, 1)};
  return surface;
}

SCALAR double at_pixel(IN(Homogeneous) linear, int x, int y) {
  precise double value = linear.x * double(x) + (linear.y * double(y) + linear.w);
  return value;
}

/// False where the surface is seen exactly edge on, and has no point.
SCALAR bool find_mask_point(IN(Surface) surface, int x, int y, INOUT(MaskPoint) point) {
  double inverse_w = at_pixel(surface.one, x, y);
  if (inverse_w == 0) return false;
  double w = quotient(1, inverse_w);
  precise double u = at_pixel(surface.u, x, y) * w;
  precise double v = at_pixel(surface.v, x, y) * w;
  precise double alpha = at_pixel(surface.alpha, x, y) * w;
  point.u = float(u);
  point.v = float(v);
  point.alpha = float(alpha);
  return true;
}

SCALAR_END

#endif
