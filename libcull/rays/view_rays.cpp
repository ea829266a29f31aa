#include "libcull/rays/view_rays.h"

#include <algorithm>
#include <iterator>

#include "libcull/rays/block_tracer.h"
#include "libcull/rays/ray_meshes.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "raster/aligned_vector.h"
#include "raster/instruction_set.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// From (x, y, 1) in pixels to a point on the window, relative to the eye.
Eigen::Matrix3d window_from_pixel(const View& view) {
  Eigen::Matrix3d across;
  across << view.axes.col(0) * view.window.sizes().x() / view.size.width,
      -view.axes.col(1) * view.window.sizes().y() / view.size.height,
      view.axes.leftCols<2>() * window_point(view, {0, 0});
  if (!view.orthographic) across.col(2) -= view.axes.col(2);
  return across;
}

ViewRays::Target target_of(const RayMeshes& meshes, uint32_t object, const View& view,
                           const Eigen::Matrix3d& across) {
  const auto [mesh, linear, offset] = meshes.instance(object, view.eye);
  const Eigen::Matrix3d inverse = linear.inverse();
  const Eigen::Vector3d eye = -(inverse * offset);
  Eigen::Matrix3d varying = inverse * across;
  if (view.orthographic) varying.col(2) += eye;
  const Eigen::Vector3d fixed = view.orthographic ? -(inverse * view.axes.col(2)) : eye;

  // A ray is off by a few roundings of the numbers that lead to its hit.
  const float room = 1e-5F * (static_cast<float>(eye.lpNorm<1>()) + mesh->boxes()[0].abs().sum());
  ViewRays::Target target{.room = room,
                          .mesh = mesh,
                          .object = object,
                          .is_blended = is_blended(meshes.pose().scene(), object)};
  target.varying << varying.array(), varying.row(2).array();
  target.fixed << fixed.cast<float>().array(), static_cast<float>(fixed.z());
  return target;
}

// Embree's packets are filled and read with registers as wide as its own.
#if defined(__x86_64__)
#define CULL_COMPILED_FOR(features) [[gnu::target(features), gnu::flatten]]
#else
#define CULL_COMPILED_FOR(features)
#endif

template <class Packet>
void trace_block(const View& view, const RayBlock& block, std::span<ViewRays::Candidate> candidates,
                 std::span<const ViewRays::Target> targets, BlockHits& hits) {
  BlockTracer<Packet>(view, block, hits).trace(candidates, targets);
}

CULL_COMPILED_FOR("avx512f,avx512dq,avx512bw,avx512vl")
void trace_block_avx512(const View& view, const RayBlock& block,
                        std::span<ViewRays::Candidate> candidates,
                        std::span<const ViewRays::Target> targets, BlockHits& hits) {
  trace_block<RTCRayHit16>(view, block, candidates, targets, hits);
}

CULL_COMPILED_FOR("avx2")
void trace_block_avx2(const View& view, const RayBlock& block,
                      std::span<ViewRays::Candidate> candidates,
                      std::span<const ViewRays::Target> targets, BlockHits& hits) {
  trace_block<RTCRayHit8>(view, block, candidates, targets, hits);
}

}  // namespace

void ViewRays::aim(const RayMeshes& meshes, const View& view) {
  view_ = view;
  has_sixteen_lanes_ = meshes.has_sixteen_lanes();
  const Pose& pose = meshes.pose();
  const BoxProjector projector(view, 0.25);
  std::vector<std::optional<ScreenBox>> boxes(pose.scene().objects.size());
  parallel_for(std::ssize(boxes), 128, [&](int64_t object) {
    const Eigen::AlignedBox3d local = pose.shape(object).bounds.cast<double>();
    if (!is_rendered(pose, object) || local.isEmpty()) return;
    const Transform& transform = pose.transform(object);
    boxes[object] = projector.project(
        (transform.translation() - view.eye) + transform.linear() * local.center(),
        transform.linear() * (local.sizes() / 2).asDiagonal());
  });

  const std::vector<uint32_t> order = nearest_first(boxes);

  const Eigen::Matrix3d across = window_from_pixel(view);
  std::vector<Candidate> all(order.size());
  targets_.resize(order.size());
  parallel_for(std::ssize(order), 128, [&](int64_t index) {
    const uint32_t object = order[index];
    all[index] = {*boxes[object], static_cast<uint32_t>(index)};
    all[index].box.nearest = coarse_distance(all[index].box.nearest);
    targets_[index] = target_of(meshes, object, view, across);
  });
  rows_.resize(divide_rounding_up(view.size.height, kTileHeight));
  parallel_for(std::ssize(rows_), 2, [&](int64_t row) {
    rows_[row].clear();
    std::ranges::copy_if(all, std::back_inserter(rows_[row]), [&](const Candidate& candidate) {
      return candidate.box.top < (row + 1) * kTileHeight &&
             candidate.box.bottom >= row * kTileHeight;
    });
  });
}

void ViewRays::list_candidates(int left, int top, std::vector<Candidate>& candidates) const {
  candidates.clear();
  std::ranges::copy_if(
      rows_[top / kTileHeight], std::back_inserter(candidates), [&](const Candidate& candidate) {
        return candidate.box.left < left + kTileWidth && candidate.box.right >= left;
      });
}

void ViewRays::trace(const RayBlock& block, std::span<Candidate> candidates,
                     BlockHits& hits) const {
  static const InstructionSet set = best_instruction_set();
  if (set == InstructionSet::avx512 && has_sixteen_lanes_) {
    trace_block_avx512(view_, block, candidates, targets_, hits);
  } else if (set >= InstructionSet::avx2) {
    trace_block_avx2(view_, block, candidates, targets_, hits);
  } else {
    trace_block<RTCRayHit8>(view_, block, candidates, targets_, hits);
  }
}

}  // namespace cull
