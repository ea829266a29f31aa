#pragma once

#include <vector>

#include "libcull/rays/embree.h"
#include "libcull/scene/pose.h"

namespace cull::peers {

/// The nearest opaque object at each pixel, as Embree's manual would have it done: an instance for
/// each object, robust 4x4 packets marked coherent, and a filter for back faces and alpha masks.
class PacketLoop {
 public:
  /// The scene must outlive this.
  explicit PacketLoop(const Pose& pose);

  void trace(const View& view);
  /// RTC_INVALID_GEOMETRY_ID where a ray hit nothing.
  [[nodiscard]] uint32_t object_at(int x, int y) const { return objects_[y * stride_ + x]; }

 private:
  void trace_packet_row(const View& view, int top);

  embree::Device device_;
  std::vector<embree::Scene> meshes_;
  embree::Scene world_;
  int stride_ = 0;
  std::vector<uint32_t> objects_;
};

}  // namespace cull::peers
