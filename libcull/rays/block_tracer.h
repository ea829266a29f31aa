#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "libcull/rays/block_spread.h"
#include "libcull/rays/ray_mesh.h"
#include "libcull/rays/view_rays.h"
#include "raster/viewport.h"

namespace cull {

/// Takes one block's rays through one mesh after another, as Embree packets of the given type.
template <class Packet>
class BlockTracer {
 public:
  BlockTracer(const View& view, const RayBlock& block, BlockHits& hits)
      : view_(&view), hits_(&hits), farthest_(static_cast<float>(view.far)) {
    const raster::SamplePosition sample = raster::sample_positions(view.samples)[block.sample];
    first_pixel_ = {block.left + sample.x / 16.0, block.top + sample.y / 16.0};
    pixels_ = {static_cast<int16_t>(block.left), static_cast<int16_t>(block.top),
               static_cast<int16_t>(block.left + RayBlock::kColumns - 1),
               static_cast<int16_t>(block.top + RayBlock::kRows - 1)};
    ends_.setConstant(farthest_);
    const bool overhangs = pixels_.right >= view.size.width || pixels_.bottom >= view.size.height;
    for (int ray = 0; overhangs && ray < kRays; ++ray) {
      if (block.left + ray / RayBlock::kRows >= view.size.width ||
          block.top + ray % RayBlock::kRows >= view.size.height) {
        ends_[ray] = kIdle;
      }
    }
    for (int part = 0; part < kParts; ++part) {
      auto& [rays, hit] = packets_[part];
      std::fill_n(rays.tnear, kWidth, static_cast<float>(view.near));
      std::fill_n(rays.time, kWidth, 0.0F);
      std::fill_n(rays.mask, kWidth, ~0U);
      std::fill_n(rays.flags, kWidth, 0U);
      for (int i = 0; i < kWidth; ++i) rays.id[i] = part * kWidth + i;
      for (float* normal : {hit.Ng_x, hit.Ng_y, hit.Ng_z}) std::fill_n(normal, kWidth, 0.0F);
    }
    hits.objects.fill(kNoObject);
    hits.blended.clear();
  }

  void trace(std::span<const ViewRays::Candidate> candidates,
             std::span<const ViewRays::Target> targets) {
    // A long wall's box starts early and is entered late. So each mesh waits, the next to enter
    // last in the list, until no box that is still to come can be entered before it.
    std::vector<BoxEntry>& waiting = hits_->waiting;
    const auto trace_up_to = [&](float distance) {
      for (; !waiting.empty() && waiting.back().distance <= distance; waiting.pop_back()) {
        if (waiting.back().distance <= farthest_) trace_opaque(targets[waiting.back().target]);
      }
    };
    bool has_blended = false;
    for (const auto& [box, index] : candidates) {
      trace_up_to(box.nearest);
      if (box.nearest > farthest_) break;
      if (!box.overlaps(pixels_)) continue;
      has_blended = has_blended || targets[index].is_blended;
      if (targets[index].is_blended) continue;
      if (const std::optional<float> entry = entry_into(targets[index])) {
        auto place = waiting.end();
        while (place != waiting.begin() && place[-1].distance <= *entry) --place;
        waiting.insert(place, {*entry, index});
      }
    }
    trace_up_to(std::numeric_limits<float>::infinity());
    if (!has_blended) return;

    // The rays now end at the opaque surface. A decal in its plane is seen, however it rounds.
    ends_ = (ends_ * 1.000001F).min(static_cast<float>(view_->far));
    for (const auto& [box, index] : candidates) {
      if (box.nearest > farthest_) break;
      const ViewRays::Target& target = targets[index];
      if (box.overlaps(pixels_) && target.is_blended && entry_into(target)) trace_blended(target);
    }
  }

 private:
  static constexpr int kRays = RayBlock::kRays;
  static constexpr int kWidth = embree::kWidthOf<Packet>;
  static constexpr int kParts = kRays / kWidth;
  static constexpr float kIdle = -std::numeric_limits<float>::infinity();

  /// Embree hands filters the address of `base`, through which they find the rest.
  struct BlendedContext {
    embree::Context base;
    uint32_t object;
    std::vector<BlendedHit>* hits;
  };

  /// Rejects every hit, so that the ray goes on to the mesh's other triangles.
  static void record_blended(const RTCFilterFunctionNArguments* arguments) {
    reject_culled_faces(arguments);
    const auto& context = *reinterpret_cast<const BlendedContext*>(arguments->context);
    std::vector<BlendedHit>& hits = *context.hits;
    for (unsigned i = 0; i < arguments->N; ++i) {
      if (arguments->valid[i] == 0) continue;
      arguments->valid[i] = 0;
      const uint32_t triangle = RTCHitN_primID(arguments->hit, arguments->N, i);
      if (hits.empty() || hits.back().object != context.object ||
          hits.back().triangle != triangle) {
        hits.push_back({context.object, triangle, 0});
      }
      hits.back().rays |= 1U << RTCRayN_id(arguments->ray, arguments->N, i);
    }
  }

  [[nodiscard]] std::optional<float> entry_into(const ViewRays::Target& target) const {
    return block_entry(target, first_pixel_, *view_, farthest_);
  }

  void aim_at(const ViewRays::Target& target) {
    const auto [first, right, down] = spread_in(target, first_pixel_);
    const bool is_orthographic = view_->orthographic;
    for (int axis = 0; axis < 3; ++axis) {
      const Eigen::Array4f in_column = Eigen::Array4f(0, 1, 2, 3) * down[axis];
      const Eigen::Array4f fixed = Eigen::Array4f::Constant(target.fixed[axis]);
      for (int column = 0; column < RayBlock::kColumns; ++column) {
        const int ray = RayBlock::ray_at(column, 0);
        auto& rays = packets_[ray / kWidth].ray;
        float* const origins[] = {rays.org_x, rays.org_y, rays.org_z};
        float* const directions[] = {rays.dir_x, rays.dir_y, rays.dir_z};
        Eigen::Array4f::Map((is_orthographic ? directions : origins)[axis] + ray % kWidth) = fixed;
        Eigen::Array4f::Map((is_orthographic ? origins : directions)[axis] + ray % kWidth) =
            first[axis] + (static_cast<float>(column) * right[axis] + in_column);
      }
    }
    for (int part = 0; part < kParts; ++part) {
      std::copy_n(ends_.data() + part * kWidth, kWidth, packets_[part].ray.tfar);
      std::fill_n(packets_[part].hit.geomID, kWidth, RTC_INVALID_GEOMETRY_ID);
    }
  }

  [[nodiscard]] bool hits_anything() const {
    uint32_t misses = RTC_INVALID_GEOMETRY_ID;
    for (const Packet& packet : packets_) {
      for (const uint32_t geometry : packet.hit.geomID) misses &= geometry;
    }
    return misses != RTC_INVALID_GEOMETRY_ID;
  }

  /// Keeps the hits, except those on the backs of `one_sided` surfaces. Those rays alone are made
  /// ready to go again, and it says whether there are any.
  bool take_hits(const ViewRays::Target& target, bool one_sided) {
    const uint32_t object = target.object;
    const int mirrored = target.mesh->is_mirrored() ? 1 : 0;
    const int checks = one_sided ? 1 : 0;
    int any_back = 0;
    for (int part = 0; part < kParts; ++part) {
      auto& rays = packets_[part].ray;
      auto& hit = packets_[part].hit;
      float* ends = ends_.data() + part * kWidth;
      uint32_t* objects = hits_->objects.data() + part * kWidth;
      uint32_t* triangles = hits_->triangles.data() + part * kWidth;
#pragma omp simd reduction(| : any_back)
      for (int i = 0; i < kWidth; ++i) {
        const float alignment =
            rays.dir_x[i] * hit.Ng_x[i] + rays.dir_y[i] * hit.Ng_y[i] + rays.dir_z[i] * hit.Ng_z[i];
        const float distance = rays.tfar[i];
        const float end = ends[i];
        const uint32_t owner = objects[i];
        const uint32_t triangle = hit.primID[i];
        const uint32_t kept_triangle = triangles[i];
        const int is_hit = int{hit.geomID[i] != RTC_INVALID_GEOMETRY_ID};
        const int is_back = is_hit & checks & (int{alignment > 0} ^ mirrored);
        // As in the rasterizer, the lower id wins a tie.
        const bool wins = (is_hit & ~is_back & (int{distance < end} | int{object < owner})) != 0;
        objects[i] = wins ? object : owner;
        triangles[i] = wins ? triangle : kept_triangle;
        ends[i] = wins ? distance : end;
        rays.tfar[i] = is_back != 0 ? end : kIdle;
        hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        any_back |= is_back;
      }
    }
    return any_back != 0;
  }

  void trace_opaque(const ViewRays::Target& target) {
    // A filter costs a call for every candidate hit, and the nearest surface is seldom a back face.
    // So trace without one, and again with it only where that turns out to matter.
    aim_at(target);
    embree::Context context;
    embree::intersect_stream(target.mesh->scene(), context, nullptr, packets_);
    if (!hits_anything()) return;
    if (take_hits(target, !target.mesh->mesh().material.double_sided)) {
      embree::intersect_stream(target.mesh->scene(), context, reject_culled_faces, packets_);
      take_hits(target, false);
    }
    farthest_ = ends_.maxCoeff();
  }

  void trace_blended(const ViewRays::Target& target) {
    aim_at(target);
    BlendedContext context{.object = target.object, .hits = &hits_->blended};
    embree::intersect_stream(target.mesh->scene(), context.base, record_blended, packets_);
  }

  std::array<Packet, kParts> packets_;
  Eigen::Array<float, kRays, 1> ends_;  ///< Where each ray stops, as far as is known.
  const View* view_;
  BlockHits* hits_;
  float farthest_;  ///< Of the ends.
  Eigen::Vector2d first_pixel_;
  ScreenBox pixels_;
};

}  // namespace cull
