// The host's side of libcull/shaders/adapter.
#include "libcull/methods/shader/shader_call.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

using RowMajor = Eigen::Matrix<float, 4, 4, Eigen::RowMajor | Eigen::DontAlign>;
using Pair = std::array<float, 2>;

struct AdapterInputs {
  RowMajor view, projection, view_projection;
  Pair viewport, pyramid_size, uv_scale, target_size;
  float near_plane, far_plane;
  int32_t level_count, target_level;
  uint32_t item_count, is_orthographic;
};

Pair pair_of(Size size) {
  return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

AdapterInputs adapter_inputs(const ShaderInputs& inputs) {
  const ShaderCamera& camera = inputs.camera;
  return {camera.view.cast<float>(),
          camera.projection.cast<float>(),
          camera.view_projection.cast<float>(),
          pair_of(camera.viewport),
          pair_of(inputs.pyramid_size),
          {static_cast<float>(inputs.uv_scale.x()), static_cast<float>(inputs.uv_scale.y())},
          pair_of(inputs.target_size),
          static_cast<float>(camera.near),
          static_cast<float>(camera.far),
          inputs.level_count,
          inputs.target_level,
          static_cast<uint32_t>(inputs.bounds.size()),
          camera.is_orthographic ? 1U : 0U};
}

template <class Value>
void fill_block(const ShaderBlock& block, std::span<const Value> values) {
  const std::span<const std::byte> bytes = std::as_bytes(values);
  std::copy_n(bytes.begin(), std::min(bytes.size(), block.bytes->size()), block.bytes->begin());
}

}  // namespace

std::vector<uint32_t> drive_adapter(ShaderCall& call) {
  const ShaderInputs& inputs = call.inputs();
  const AdapterInputs uniforms = adapter_inputs(inputs);
  fill_block(call.block("CullInputs"), std::span(&uniforms, 1));
  if (inputs.phase == ShaderPhase::reduce) {
    call.run();
    return {};
  }
  std::vector<uint32_t> verdicts(inputs.bounds.size());
  inputs.wanted->for_each([&](uint32_t item) { verdicts[item] = 1; });
  const ShaderBlock results = call.block("CullVerdicts");
  fill_block<uint32_t>(results, verdicts);
  if (call.has_block("CullBounds"))
    fill_block(call.block("CullBounds", 4 * verdicts.size()), inputs.bounds);
  call.run();

  std::memcpy(verdicts.data(), results.bytes->data(), sizeof(uint32_t) * verdicts.size());
  std::vector<uint32_t> drawn;
  inputs.wanted->for_each([&](uint32_t item) {
    if (verdicts[item] > 1) throw InputError("it timed out: the driver cut an endless loop short");
    if (verdicts[item] == 1) drawn.push_back(item);
  });
  return drawn;
}

}  // namespace cull
