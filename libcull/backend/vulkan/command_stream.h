#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include "libcull/backend/backend.h"
#include "libcull/backend/vulkan/dispatch.h"

namespace cull::vulkan {

/// Where the device's seconds are added up. Null for work that is not timed.
using TimeAccount = std::shared_ptr<double>;

/// Device memory, and the values that it will start with.
template <class Value>
struct Staged {
  Slice slice;
  std::span<Value> values;  ///< To be written before the next call on the stream.
};

/// Opens a device, and records copies and dispatches for it. They run from `start`, or when a
/// download is asked for. It must be held by a shared_ptr.
class CommandStream : public std::enable_shared_from_this<CommandStream> {
 public:
  explicit CommandStream(const VulkanOptions& options);
  ~CommandStream();
  CommandStream(const CommandStream&) = delete;
  CommandStream& operator=(const CommandStream&) = delete;

  [[nodiscard]] std::string device_name() const;
  [[nodiscard]] bool is_software() const;
  /// Whether shaders may use doubles, 64-bit integers and their atomics.
  [[nodiscard]] bool has_wide_numbers() const;
  /// The most that one binding can hold.
  [[nodiscard]] size_t largest_slice() const;
  /// Throws InputError past that.
  void check_slice(size_t bytes, std::string_view what) const;

  /// Device memory that holds anything.
  Slice allocate(size_t bytes);
  template <class Value>
  Staged<Value> stage(size_t count) {
    Staged<std::byte> staged = stage_bytes(count * sizeof(Value));
    return {std::move(staged.slice), {reinterpret_cast<Value*>(staged.values.data()), count}};
  }
  template <class Value>
  Slice stage_copy(const Value* values, size_t count = 1) {
    const Staged<Value> staged = stage<Value>(count);
    std::copy_n(values, count, staged.values.begin());
    return staged.slice;
  }
  Slice stage_zeros(size_t bytes);

  /// From now on, the time of commands goes to the first and that of staging to the second.
  void charge(TimeAccount commands, TimeAccount staging);
  void copy(const Slice& from, const Slice& to, Order order = Order::after);
  void zero(const Slice& slice);
  void dispatch(Dispatch dispatch);

  /// The copy is made at the end of the submit, so the slice must not be written again before the
  /// words are asked for. They last as long as the function does.
  Later<std::span<const uint32_t>> download(const Slice& slice);
  void start();
  /// For users that can be on several threads.
  std::mutex& mutex();

 private:
  struct State;
  Staged<std::byte> stage_bytes(size_t bytes);

  std::unique_ptr<State> state_;
};

}  // namespace cull::vulkan
