#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libcull/backend/packed_bounds.h"
#include "libcull/backend/passes.h"
#include "raster/instruction_set.h"

namespace cull {

class CpuPyramid;
class FrameView;

struct WorkCounts {
  uint64_t fragments = 0;
  uint64_t texels_read = 0;
};

/// The storage behind one schedule's handles, and the running of its passes.
/// Reading waits for the passes submitted before it.
class Workspace {
 public:
  virtual ~Workspace() = default;

  /// Only draw passes need a frame.
  virtual void submit(std::span<const Pass> passes, const PackedBounds& bounds,
                      const FrameView* frame) = 0;

  virtual Verdicts read_verdicts(SetHandle set) = 0;
  /// The entries of the set's compacted list.
  virtual std::vector<uint32_t> read_list(SetHandle set) = 0;
  /// Valid until the depth is next written.
  virtual const raster::Target& read_depth(DepthHandle depth) = 0;
  /// Row after row, as nearness.
  virtual std::vector<int32_t> read_level(PyramidHandle pyramid, int level) = 0;
  /// Null unless the pyramid is in host memory.
  virtual const CpuPyramid* host_pyramid(PyramidHandle /*pyramid*/) { return nullptr; }
  /// The work done since the last call.
  virtual WorkCounts take_counts() = 0;
};

/// Where passes run. It must outlive its workspaces, and serves one thread at a time.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string device() const = 0;
  /// Throws InputError, naming the limit, if the device cannot hold such a frame.
  virtual void check_fits(const raster::Viewport& viewport, uint32_t item_count) const = 0;
  virtual std::unique_ptr<Workspace> make_workspace() = 0;
};

std::unique_ptr<Backend> make_cpu_backend(InstructionSet set = best_instruction_set());

struct VulkanOptions {
  /// An index or part of a name. If empty, a discrete GPU is preferred and a software one is last.
  std::string device;
  /// If set, the Khronos validation layer runs and sends its warnings and errors here.
  std::function<void(const std::string&)> on_validation_message;
};

/// Throws SystemError if there is no Vulkan driver.
std::unique_ptr<Backend> make_vulkan_backend(const VulkanOptions& options = {});

}  // namespace cull
