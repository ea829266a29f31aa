#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "libcull/rays/ray_scene.h"
#include "libcull/scene/items.h"
#include "libcull/scene/view.h"

namespace cull {

inline constexpr uint32_t kNoItem = 0xFFFFFFFF;

/// What the rays through one view's samples reach. Rays go in blocks of neighbours, and a block
/// gives the same answers whichever others are traced.
class Truth {
 public:
  Truth();
  ~Truth();
  Truth(Truth&&) noexcept;
  Truth& operator=(Truth&&) noexcept;

  /// Traces a ray for every sample.
  void trace(RayScene& rays, const Items& items, const View& view);

  /// Starts a view with nothing traced. All three must last until its last `trace_requested`.
  void begin(RayScene& rays, const Items& items, const View& view);
  /// Asks for every sample of these pixels, both corners included.
  void request(const Eigen::AlignedBox2i& pixels);
  /// Asks for one block in `side` by `side`. Each block comes up once in that many turns.
  void request_grid(int side, int64_t turn);
  /// Traces what has been asked for and is not traced yet.
  void trace_requested();
  /// For an item that rays have seen at only some of its samples: raises its count to `samples`.
  void estimate_pixels(uint32_t item, uint32_t samples);

  [[nodiscard]] uint64_t rays_traced() const;
  /// How many samples see the item.
  [[nodiscard]] uint32_t pixels(uint32_t item) const { return pixels_[item]; }
  [[nodiscard]] bool is_visible(uint32_t item) const { return pixels_[item] > 0; }

  /// The nearest opaque item, or kNoItem. A sample that is not traced sees nothing.
  [[nodiscard]] uint32_t opaque_at(int x, int y, int sample = 0) const;
  [[nodiscard]] bool sees(uint32_t item, int x, int y, int sample = 0) const;
  /// The blended items in front of the opaque one.
  [[nodiscard]] std::vector<uint32_t> blended_at(int x, int y, int sample = 0) const;

 private:
  std::unique_ptr<class TracedImage> image_;
  std::vector<uint32_t> pixels_;
};

/// The ray through a position in pixels. Its t is the distance along the view axis.
Ray ray_through(const View& view, const Eigen::Vector2d& pixel);

}  // namespace cull
