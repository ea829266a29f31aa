#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libcull/backend/backend.h"
#include "raster/target.h"

namespace cull::peers {

struct IndexedMesh {
  std::span<const raster::Point3> positions;
  std::span<const raster::Indices> triangles;
};

/// A run of one mesh's triangles; the rest is as in raster::Draw.
struct MeshDraw {
  uint32_t mesh = 0;
  uint32_t first_triangle = 0;
  uint32_t triangle_count = 0;
  uint32_t id = 0;
  kernels::ClipTransform transform{};
  int keep = kernels::kKeepBoth;
};

/// Depth and ids through the graphics pipeline of Mesa's software Vulkan driver. At equal depth
/// the earlier draw wins.
class Lavapipe {
 public:
  enum class Recording : size_t {};

  /// Uploads the meshes. Throws if the driver is not installed.
  Lavapipe(const raster::Viewport& viewport, std::span<const IndexedMesh> meshes,
           decltype(VulkanOptions::on_validation_message) on_validation_message = {});
  ~Lavapipe();

  [[nodiscard]] std::string name() const;

  Recording record(std::span<const MeshDraw> draws);
  /// Clears, draws and waits. Nothing is uploaded or read back.
  void draw(Recording recording);
  /// How many samples of the last picture drawn have another id than in `image`.
  [[nodiscard]] size_t count_differences(const raster::Target& image) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cull::peers
