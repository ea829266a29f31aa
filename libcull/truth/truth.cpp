#include "libcull/truth/truth.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "libcull/scene/view_geometry.h"
#include "raster/aligned_vector.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// The rays of a packet that lie within the first columns and rows.
uint32_t rays_within(int columns, int rows) {
  const uint32_t in_a_column = (1U << std::min(rows, RayPacket::kRows)) - 1;
  return (in_a_column * 0x11111111) >>
         RayPacket::ray_at(std::max(RayPacket::kColumns - columns, 0), 0);
}

}  // namespace

Ray ray_through(const View& view, const Eigen::Vector2d& pixel) {
  const Eigen::Vector3d lateral = view.axes.leftCols<2>() * window_point(view, pixel);
  const Eigen::Vector3d forward = -view.axes.col(2);
  if (view.orthographic) return {view.eye + lateral, forward, view.near, view.far};
  return {view.eye, forward + lateral, view.near, view.far};
}

void Truth::trace(RayScene& rays, const Items& items, const View& view) {
  // Floats this far from the eye are off by 1/65,536 of the near distance at most.
  constexpr double kLeewayInNears = 256;
  rays.update(view.eye, kLeewayInNears * view.near);
  packet_columns_ = divide_rounding_up(view.size.width, RayPacket::kColumns);
  packet_rows_ = divide_rounding_up(view.size.height, RayPacket::kRows);
  const uint32_t bands = packet_rows_ * view.samples;
  opaque_.resize(size_t{RayPacket::kRays} * packet_columns_ * bands);
  glimpses_.resize(bands);
  pixels_.assign(items.count(), 0);
  parallel_for(bands, 2, [&](int64_t band) { trace_band(rays, items, view, band); });
}

void Truth::trace_band(const RayScene& rays, const Items& items, const View& view, uint32_t band) {
  const raster::SamplePosition sample = raster::sample_positions(view.samples)[band / packet_rows_];
  const int top = static_cast<int>(band % packet_rows_) * RayPacket::kRows;
  const Ray first = ray_through(view, {sample.x / 16.0, top + sample.y / 16.0});
  const Eigen::Vector3d right = view.axes.col(0) * view.window.sizes().x() / view.size.width;
  const Eigen::Vector3d down = -view.axes.col(1) * view.window.sizes().y() / view.size.height;
  const std::array<Eigen::Vector3f, 2> steps{right.cast<float>(), down.cast<float>()};
  const std::array<Eigen::Vector3f, 2> still{Eigen::Vector3f::Zero(), Eigen::Vector3f::Zero()};
  RayPacket packet{first, view.orthographic ? steps : still, view.orthographic ? still : steps};
  Eigen::Vector3d& moving = view.orthographic ? packet.first.origin : packet.first.direction;
  const Eigen::Vector3d start = moving;

  glimpses_[band].clear();
  PacketHits hits;
  uint32_t run_item = kNoItem;
  uint32_t run_length = 0;
  for (uint32_t column = 0; column < packet_columns_; ++column) {
    const int left = static_cast<int>(column) * RayPacket::kColumns;
    moving = start + left * right;
    packet.active = rays_within(view.size.width - left, view.size.height - top);
    rays.trace(packet, hits);

    const uint32_t index = band * packet_columns_ + column;
    uint32_t* seen = &opaque_[size_t{RayPacket::kRays} * index];
    for (int ray = 0; !items.are_objects() && ray < RayPacket::kRays; ++ray) {
      uint32_t& hit = hits.objects[ray];
      if (hit != kNoObject) hit = items.holding(hit, hits.triangles[ray]);
    }
    std::ranges::copy(hits.objects, seen);
    uint32_t differences = 0;
    for (const uint32_t item : hits.objects) differences |= item ^ run_item;
    if (differences == 0) run_length += RayPacket::kRays;
    for (int ray = 0; differences != 0 && ray < RayPacket::kRays; ++ray, ++run_length) {
      if (seen[ray] == run_item) continue;
      count(std::exchange(run_item, seen[ray]), std::exchange(run_length, 0));
    }
    if (!hits.blended.empty()) note_blended(items, hits, index, glimpses_[band]);
  }
  count(run_item, run_length);
}

void Truth::note_blended(const Items& items, const PacketHits& hits, uint32_t packet,
                         std::vector<Glimpse>& glimpses) {
  const auto first = static_cast<std::ptrdiff_t>(glimpses.size());
  for (const BlendedHit& hit : hits.blended) {
    const uint32_t item = items.holding(hit.object, hit.triangle);
    auto glimpse =
        std::ranges::find(glimpses.begin() + first, glimpses.end(), item, &Glimpse::item);
    if (glimpse == glimpses.end()) glimpse = glimpses.insert(glimpse, {packet, item, 0});
    count(item, std::popcount(hit.rays & ~glimpse->rays));
    glimpse->rays |= hit.rays;
  }
}

void Truth::count(uint32_t item, uint32_t samples) {
  if (item != kNoItem) std::atomic_ref(pixels_[item]).fetch_add(samples, std::memory_order_relaxed);
}

bool Truth::sees(uint32_t item, int x, int y, int sample) const {
  if (opaque_at(x, y, sample) == item) return true;
  const std::vector<Glimpse>& glimpses = glimpses_[band_at(y, sample)];
  const uint32_t packet = packet_at(x, y, sample);
  for (auto glimpse = std::ranges::lower_bound(glimpses, packet, {}, &Glimpse::packet);
       glimpse != glimpses.end() && glimpse->packet == packet; ++glimpse) {
    if (glimpse->item == item) return (glimpse->rays >> ray_at(x, y) & 1) != 0;
  }
  return false;
}

std::vector<uint32_t> Truth::blended_at(int x, int y, int sample) const {
  std::vector<uint32_t> items;
  for (const Glimpse& glimpse : glimpses_[band_at(y, sample)]) {
    if (glimpse.packet == packet_at(x, y, sample) && (glimpse.rays >> ray_at(x, y) & 1) != 0) {
      items.push_back(glimpse.item);
    }
  }
  return items;
}

}  // namespace cull
