#include "libcull/methods/hzb/reproject.h"

#include <algorithm>
#include <atomic>

#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// From clip space to homogeneous pixels.
Eigen::Matrix4d to_pixels(const Size& size) {
  Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
  matrix.row(0) << size.width / 2.0, 0, 0, size.width / 2.0;
  matrix.row(1) << 0, -size.height / 2.0, 0, size.height / 2.0;
  return matrix;
}

void scatter_row(const float* depths, int width, int y, const Eigen::Matrix4f& warp,
                 const raster::Target& layout, float* scattered) {
  const auto limit_x = static_cast<float>(layout.viewport().width);
  const auto limit_y = static_cast<float>(layout.viewport().height);
  const Eigen::Vector4f row_start =
      warp * Eigen::Vector4f(0.5F, static_cast<float>(y) + 0.5F, 0, 1);
  for (int x = 0; x < width; ++x) {
    if (depths[x] == 0) continue;
    const Eigen::Vector4f moved =
        row_start + warp.col(0) * static_cast<float>(x) + warp.col(2) * depths[x];
    const Eigen::Vector4f at = moved / moved.w();
    if (!(moved.w() > 0 && at.x() >= 0 && at.x() < limit_x && at.y() >= 0 && at.y() < limit_y &&
          at.z() <= 1)) {
      continue;
    }
    const std::atomic_ref held(
        scattered[layout.index(static_cast<int>(at.x()), static_cast<int>(at.y()))]);
    float nearest = held.load(std::memory_order_relaxed);
    while (at.z() > nearest &&
           !held.compare_exchange_weak(nearest, at.z(), std::memory_order_relaxed)) {
    }
  }
}

/// `step` is the distance in memory between neighbours across the crack.
void close_cracks(const float* source, std::ptrdiff_t step, int count, float* closed) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float farther_side = std::min(source[i - step], source[i + step]);
    closed[i] = source[i] > 0 ? source[i] : farther_side;
  }
}

}  // namespace

void reproject(const raster::Target& depth, const View& from, const View& to,
               raster::Target& warped) {
  const Eigen::Matrix4d shift = Eigen::Affine3d(Eigen::Translation3d(from.eye - to.eye)).matrix();
  const Eigen::Matrix4f warp = (to_pixels(to.size) * clip_from_eye_relative(to) * shift *
                                (to_pixels(from.size) * clip_from_eye_relative(from)).inverse())
                                   .cast<float>();
  warped.resize(viewport_of(to));
  float* const image = warped.depths();
  std::fill_n(image, warped.plane_size(), 0.0F);
  parallel_for(from.size.height, 32, [&](int64_t y) {
    scatter_row(depth.depths() + depth.index(0, y), from.size.width, y, warp, warped, image);
  });

  std::vector<float> across(image, image + warped.plane_size());
  parallel_for(to.size.height, 64, [&](int64_t y) {
    const size_t start = warped.index(1, y);
    close_cracks(image + start, 1, to.size.width - 2, across.data() + start);
  });
  parallel_for(to.size.height, 64, [&](int64_t y) {
    const size_t start = warped.index(0, y);
    const bool is_inner = y > 0 && y + 1 < to.size.height;
    close_cracks(across.data() + start, is_inner ? warped.stride() : 0, to.size.width,
                 image + start);
  });
  for (int sample = 1; sample < to.samples; ++sample) {
    std::copy_n(image, warped.plane_size(), image + warped.index(0, 0, sample));
  }
}

}  // namespace cull
