// What a callback gets, to drive a whole shader through one phase.
#pragma once

#include <Eigen/Core>
#include <cstring>
#include <span>

#include "libcull/methods/shader/shader_recipe.h"
#include "libcull/shaders/gpu.h"

namespace cull {

/// In the conventions that the recipe states. The world is relative to the eye.
struct ShaderCamera {
  Eigen::Matrix4d view;
  Eigen::Matrix4d projection;
  Eigen::Matrix4d view_projection;
  Size viewport;
  double near;
  double far;
  bool is_orthographic;
};

/// `lookup_view` projects, and bounds are relative to the eye of `view`.
ShaderCamera shader_camera(const Recipe& recipe, const View& view, const View& lookup_view);

/// Whichever shape the recipe's bounds have, the other is fitted around it.
struct ShaderBound {
  std::array<float, 3> center;
  float radius;
  std::array<std::array<float, 4>, 3> half_axes;  ///< The fourth number is padding.
};

struct ShaderInputs {
  ShaderPhase phase;
  ShaderCamera camera;
  bool is_first = false;  ///< Whether the persistent buffers are new, as they are after a cut.
  std::span<const ShaderBound> bounds;  ///< Of every item, by id. None while reducing.
  const ItemSet* wanted = nullptr;      ///< The items whose verdicts will count.
  Size pyramid_size;  ///< While reducing, the pyramid is the level before, or the depth.
  int level_count = 1;
  Eigen::Vector2d uv_scale{1, 1};  ///< The share of the pyramid that the viewport fills.
  Size target_size{0, 0};          ///< These two are the level being made.
  int target_level = 0;
};

/// A buffer, or the push constants, in host memory.
struct ShaderBlock {
  /// Indices follow the field's axes. Throws InputError if they or the type do not fit.
  template <class Number>
  void set(std::string_view field, std::initializer_list<size_t> indices, Number value) const {
    std::memcpy(place_of(field, indices, sizeof value), &value, sizeof value);
  }
  template <class Number>
  [[nodiscard]] Number get(std::string_view field,
                           std::initializer_list<size_t> indices = {}) const {
    Number value;
    std::memcpy(&value, place_of(field, indices, sizeof value), sizeof value);
    return value;
  }
  [[nodiscard]] std::byte* place_of(std::string_view field, std::initializer_list<size_t> indices,
                                    size_t number_bytes) const;

  const shaders::Layout* layout;  ///< It lasts for the call.
  std::shared_ptr<shaders::Bytes> bytes;
  size_t elements;  ///< In the array without a size.
};

class ShaderCall {
 public:
  virtual ~ShaderCall() = default;

  [[nodiscard]] virtual const ShaderInputs& inputs() const = 0;
  /// By the name of the block or its instance. Push constants are `push`, and `push2` and so on
  /// for the phase's later passes. A new block is zeros, with an element for each item unless
  /// `elements` says otherwise. Throws InputError, listing the names.
  virtual ShaderBlock block(std::string_view name, std::optional<size_t> elements = {}) = 0;
  /// False also for one that the shader declares but never touches.
  [[nodiscard]] virtual bool has_block(std::string_view name) const = 0;
  /// Dispatches the phase's passes, and waits for them.
  virtual void run() = 0;
};

/// Turns `shader.callback` into a function. The Python package sets it, once, as it is imported.
using CallbackLoader =
    std::function<ShaderCallback(const std::filesystem::path& file, const std::string& function)>;
CallbackLoader& callback_loader();

/// The callback of an adapter.
std::vector<uint32_t> drive_adapter(ShaderCall& call);

}  // namespace cull
