// Runs compute shaders that are not ours.
#pragma once

#include <memory>
#include <span>

#include "libcull/backend/backend.h"
#include "libcull/scene/view.h"
#include "libcull/shaders/reflect.h"

namespace cull::shaders {

/// All clamp to the edge and take the nearest level. The last three look at 2x2 texels.
enum class Sampler : uint8_t { point, linear, min, max };

using Bytes = std::vector<std::byte>;

struct Pipeline;
struct Image;

struct Program {
  Interface interface;
  std::vector<Sampler> samplers;  ///< One a resource; it counts for those that have one.
  std::shared_ptr<Pipeline> pipeline;
};

struct Dispatch {
  const Program* program;
  std::vector<Bytes*> blocks;  ///< One a resource, and null for those that are no blocks.
  std::array<uint64_t, 3> groups;
};

/// An R32F image with Vulkan's mip chain.
class Texture {
 public:
  [[nodiscard]] Size size(int level = 0) const {
    return {std::max(size_.width >> level, 1), std::max(size_.height >> level, 1)};
  }
  [[nodiscard]] int level_count() const { return static_cast<int>(levels_.size()); }
  /// Row after row, in host memory.
  [[nodiscard]] const float* texels(int level) const { return levels_[level]; }
  /// The same, to be sent before the next dispatch.
  [[nodiscard]] float* edit(int level) {
    is_edited_ = true;
    return levels_[level];
  }

 private:
  friend class Gpu;

  Size size_{0, 0};
  std::vector<float*> levels_;
  std::shared_ptr<Image> image_;
  bool is_edited_ = false;
};

/// A device with all its features on, and buffer access that cannot go out of bounds. Threads take
/// turns at it.
class Gpu {
 public:
  /// It is kept for the life of the process, unless a shader hangs it.
  static Gpu& open(const VulkanOptions& options);
  [[nodiscard]] std::string name() const;

  /// Throws InputError if the SPIR-V is not valid, or needs what the device lacks.
  Program load(const Spirv& spirv, const std::string& entry, const Constants& constants);
  /// Does nothing if the texture has this shape already. Otherwise its texels are undefined.
  void shape(Texture& texture, Size size, int level_count);

  /// Runs them in order, and brings back the blocks that they can write. Every texture is `source`,
  /// and every storage image `target`. Throws InputError if they take longer than `seconds`.
  void run(std::span<const Dispatch> dispatches, Texture& source, Texture* target, double seconds);

 private:
  struct State;
  explicit Gpu(const VulkanOptions& options);

  State* state_;  ///< Never freed: a device cannot be closed while a shader runs on it.
};

}  // namespace cull::shaders
