#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "libcull/rays/beam.h"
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

  void trace(std::span<ViewRays::Candidate> candidates, std::span<const ViewRays::Target> targets) {
    // A long wall's box starts early and is entered late. So each mesh waits, the next to enter
    // last in the list, until no box that is still to come can be entered before it.
    std::vector<BoxEntry>& waiting = hits_->waiting;
    const auto trace_up_to = [&](float distance) {
      for (; !waiting.empty() && waiting.back().distance <= distance; waiting.pop_back()) {
        if (waiting.back().distance <= farthest_) trace_opaque(targets[waiting.back().target]);
      }
    };
    bool has_blended = false;
    for (ViewRays::Candidate& candidate : candidates) {
      trace_up_to(candidate.box.nearest);
      if (candidate.box.nearest > farthest_) break;
      if (!candidate.box.overlaps(pixels_)) continue;
      const ViewRays::Target& target = targets[candidate.target];
      has_blended = has_blended || target.is_blended;
      const float entry = target.is_blended ? Beam::kNever : entry_into(candidate, target);
      if (entry == Beam::kNever) continue;
      auto place = waiting.end();
      while (place != waiting.begin() && place[-1].distance <= entry) --place;
      waiting.insert(place, {entry, candidate.target});
    }
    trace_up_to(std::numeric_limits<float>::infinity());
    if (!has_blended) return;

    // The rays now end at the opaque surface. A decal in its plane is seen, however it rounds.
    ends_ = (ends_ * 1.000001F).min(static_cast<float>(view_->far));
    for (ViewRays::Candidate& candidate : candidates) {
      if (candidate.box.nearest > farthest_) break;
      const ViewRays::Target& target = targets[candidate.target];
      if (!candidate.box.overlaps(pixels_) || !target.is_blended) continue;
      if (entry_into(candidate, target) != Beam::kNever) trace_blended(target);
    }
  }

 private:
  static constexpr int kRays = RayBlock::kRays;
  static constexpr int kWidth = embree::kWidthOf<Packet>;
  static constexpr int kParts = kRays / kWidth;
  static constexpr float kIdle = -std::numeric_limits<float>::infinity();
  /// Each ray's column and row.
  static constexpr auto kPlaces = [] {
    std::array<std::array<float, kRays>, 2> places{};
    for (int ray = 0; ray < kRays; ++ray) {
      const int column = ray / RayBlock::kRows;
      places[0][ray] = static_cast<float>(column);
      places[1][ray] = static_cast<float>(ray % RayBlock::kRows);
    }
    return places;
  }();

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

  /// No ray of the block meets the mesh before this.
  [[nodiscard]] float entry_into(ViewRays::Candidate& candidate,
                                 const ViewRays::Target& target) const {
    const std::span<const BoxSides> boxes = target.mesh->boxes();
    if (candidate.tile_entry < 0) {
      const Eigen::Vector2d corner(pixels_.left - pixels_.left % ViewRays::kTileWidth,
                                   pixels_.top - pixels_.top % ViewRays::kTileHeight);
      const Beam tile(target, *view_, corner, {ViewRays::kTileWidth, ViewRays::kTileHeight});
      candidate.tile_entry = tile.entry(boxes, static_cast<float>(view_->far));
    }
    if (candidate.tile_entry == Beam::kNever || candidate.tile_entry > farthest_)
      return Beam::kNever;
    const Beam block(target, *view_, first_pixel_, {RayBlock::kColumns - 1, RayBlock::kRows - 1});
    return std::max(block.entry(boxes[0], farthest_), candidate.tile_entry);
  }

  void aim_at(const ViewRays::Target& target) {
    const Eigen::Array4f first = target.varying_at(first_pixel_);
    const bool is_orthographic = view_->orthographic;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const float start = first[axis];
      const float fixed = target.fixed[axis];
      const auto right = static_cast<float>(target.varying(axis, 0));
      const auto down = static_cast<float>(target.varying(axis, 1));
      for (int part = 0; part < kParts; ++part) {
        auto& rays = packets_[part].ray;
        float* origins = std::array{+rays.org_x, +rays.org_y, +rays.org_z}[axis];
        float* directions = std::array{+rays.dir_x, +rays.dir_y, +rays.dir_z}[axis];
        if (is_orthographic) std::swap(origins, directions);
#pragma omp simd
        for (int i = 0; i < kWidth; ++i) {
          const int ray = part * kWidth + i;
          origins[i] = fixed;
          directions[i] = start + (kPlaces[0][ray] * right + kPlaces[1][ray] * down);
        }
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
