#pragma once

#include <cstdint>
#include <vector>

#include "libcull/rays/ray_scene.h"
#include "libcull/scene/items.h"
#include "libcull/scene/view.h"

namespace cull {

inline constexpr uint32_t kNoItem = 0xFFFFFFFF;

/// What the rays through one view's samples reach.
class Truth {
 public:
  /// Brings the rays up to date with their pose, and traces one for every sample.
  void trace(RayScene& rays, const Items& items, const View& view);

  /// How many samples see the item.
  [[nodiscard]] uint32_t pixels(uint32_t item) const { return pixels_[item]; }
  [[nodiscard]] bool is_visible(uint32_t item) const { return pixels_[item] > 0; }

  /// The nearest opaque item, or kNoItem.
  [[nodiscard]] uint32_t opaque_at(int x, int y, int sample = 0) const {
    return opaque_[packet_at(x, y, sample) * size_t{RayPacket::kRays} + ray_at(x, y)];
  }
  [[nodiscard]] bool sees(uint32_t item, int x, int y, int sample = 0) const;
  /// The blended items in front of the opaque one.
  [[nodiscard]] std::vector<uint32_t> blended_at(int x, int y, int sample = 0) const;

 private:
  /// The rays of one packet that see one blended item.
  struct Glimpse {
    uint32_t packet;
    uint32_t item;
    uint32_t rays;
  };

  [[nodiscard]] uint32_t band_at(int y, int sample) const {
    return sample * packet_rows_ + y / RayPacket::kRows;
  }
  [[nodiscard]] uint32_t packet_at(int x, int y, int sample) const {
    return band_at(y, sample) * packet_columns_ + x / RayPacket::kColumns;
  }
  static int ray_at(int x, int y) {
    return RayPacket::ray_at(x % RayPacket::kColumns, y % RayPacket::kRows);
  }
  void trace_band(const RayScene& rays, const Items& items, const View& view, uint32_t band);
  void note_blended(const Items& items, const PacketHits& hits, uint32_t packet,
                    std::vector<Glimpse>& glimpses);
  void count(uint32_t item, uint32_t samples);

  uint32_t packet_columns_ = 0;
  uint32_t packet_rows_ = 0;
  std::vector<uint32_t> opaque_;                ///< Packet after packet.
  std::vector<std::vector<Glimpse>> glimpses_;  ///< For each row of packets, ordered by packet.
  std::vector<uint32_t> pixels_;
};

/// The ray through a position in pixels. Its t is the distance along the view axis.
Ray ray_through(const View& view, const Eigen::Vector2d& pixel);

}  // namespace cull
