#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libcull/backend/depth_ref.h"
#include "libcull/backend/packed_bounds.h"
#include "libcull/backend/passes.h"
#include "libcull/backend/work_counts.h"
#include "raster/instruction_set.h"

namespace cull {

class CpuPyramid;
class FrameView;
class Proposer;

/// A result as it stands after the passes submitted so far. Calling it waits for them.
template <class Value>
using Later = std::function<Value()>;

template <class Value>
Later<Value> at_hand(Value value) {
  return [value = std::move(value)] { return value; };
}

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

  // The same reads, for which a device need not stop.
  virtual Later<Verdicts> verdicts_later(SetHandle set);
  virtual Later<std::vector<uint32_t>> list_later(SetHandle set);
  virtual Later<WorkCounts> counts_later();
  /// If the backend runs ahead, the image stays as it is now; else until it is next written.
  virtual DepthRef depth_later(DepthHandle depth);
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

  /// How many frames of this size are worth recording before any result is read; 0 if passes run
  /// as they are submitted.
  [[nodiscard]] virtual int frames_ahead(const raster::Viewport& /*viewport*/) const { return 0; }
  /// Sets all that is recorded going, in one submit, and does not wait.
  virtual void start() {}
  /// Null if the backend has nothing quicker than `make_cpu_proposer`.
  virtual std::unique_ptr<Proposer> make_proposer();
};

std::unique_ptr<Backend> make_cpu_backend(InstructionSet set = best_instruction_set());

struct VulkanOptions {
  /// An index or part of a name. If empty, a discrete GPU is preferred and a software one is last.
  std::string device;
  /// If set, the Khronos validation layer runs and sends its warnings and errors here.
  std::function<void(const std::string&)> on_validation_message;
  /// Enables all the core features that the device has, up to Vulkan 1.3, and so robust buffer
  /// access: for shaders that are not ours.
  bool every_feature = false;
  /// Draws with the CPU's rasterizer, as a device without doubles or 64-bit atomics always does.
  bool draws_on_host = false;
  /// How many large triangles of a draw pass can be shared out. The rest are drawn more slowly.
  uint32_t queued_triangles = 1U << 21;
};

/// Throws SystemError if there is no Vulkan driver.
std::unique_ptr<Backend> make_vulkan_backend(const VulkanOptions& options = {});

}  // namespace cull
