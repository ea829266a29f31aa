#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "libcull/analysis/prove/prove.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/shader/shader_call.h"
#include "tests/support/refusal.h"
#include "tests/support/test_files.h"

namespace cull::testing {

/// What boxes/glue.py does.
inline std::vector<uint32_t> drive_boxes(ShaderCall& call) {
  const ShaderInputs& inputs = call.inputs();
  const ShaderBlock camera = call.block("Camera");
  for (size_t i = 0; i < 16; ++i) {
    camera.set("viewProjection", {i % 4, i / 4},
               static_cast<float>(inputs.camera.view_projection.data()[i]));
  }
  camera.set("viewport", {0}, static_cast<float>(inputs.camera.viewport.width));
  camera.set("viewport", {1}, static_cast<float>(inputs.camera.viewport.height));
  camera.set("boxCount", {}, static_cast<uint32_t>(inputs.bounds.size()));
  // Each vector is padded to 16 bytes, as in our own bounds.
  std::ranges::copy(std::as_bytes(inputs.bounds), call.block("Boxes").bytes->begin());
  call.run();
  const ShaderBlock visible = call.block("Visible");
  std::vector<uint32_t> drawn(call.block("Visible@count").get<uint32_t>("@count"));
  for (size_t i = 0; i < drawn.size(); ++i) drawn[i] = visible.get<uint32_t>("data", {i});
  return drawn;
}

/// What bits/glue.py does.
inline std::vector<uint32_t> drive_bits(ShaderCall& call) {
  const ShaderInputs& inputs = call.inputs();
  const ShaderBlock push = call.block("push");
  for (size_t i = 0; i < 16; ++i) {
    push.set("view_projection", {i % 4, i / 4},
             static_cast<float>(inputs.camera.view_projection.data()[i]));
  }
  const Size viewport = inputs.camera.viewport;
  for (size_t axis = 0; axis < 2; ++axis) {
    push.set("viewport", {axis}, static_cast<float>(axis == 0 ? viewport.width : viewport.height));
    push.set("uv_scale", {axis}, static_cast<float>(inputs.uv_scale.data()[axis]));
  }
  push.set("count", {}, static_cast<uint32_t>(inputs.bounds.size()));
  const ShaderBlock boxes = call.block("Boxes");
  for (size_t item = 0; item < inputs.bounds.size(); ++item) {
    const ShaderBound& bound = inputs.bounds[item];
    for (size_t axis = 0; axis < 3; ++axis) {
      float reach = 0;
      for (const auto& half : bound.half_axes) reach += std::abs(half[axis]);
      boxes.set("boxes.low", {item, axis}, bound.center[axis] - reach);
      boxes.set("boxes.high", {item, axis}, bound.center[axis] + reach);
    }
  }
  ItemSet drawn(inputs.bounds.size());
  call.block("Visibility", drawn.words().size());
  const ShaderBlock bits = call.block("Drawn", drawn.words().size());
  call.run();
  std::memcpy(drawn.words().data(), bits.bytes->data(), bits.bytes->size());
  return drawn.to_list();
}

/// A copy of examples/shaders in which to plant faults.
class ShaderExamples {
 public:
  ShaderExamples() {
    std::filesystem::copy(CULLCHECK_SOURCE "/examples/shaders", folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  void replace(const std::string& file, std::string_view old_text,
               std::string_view new_text) const {
    std::string text = contents_of(folder.path() / file);
    const size_t place = text.find(old_text);
    ASSERT_NE(place, std::string::npos) << old_text;
    folder.write(file, text.replace(place, old_text.size(), new_text));
  }

  /// On lavapipe, or on the device in CULLCHECK_TEST_GPU.
  [[nodiscard]] Recipe load(const std::string& file,
                            const std::vector<std::string>& overrides = {}) const {
    Recipe recipe = load_recipe(folder.path() / file, overrides);
    ShaderRecipe& shader = edit_shader(recipe);
    if (const char* gpu = std::getenv("CULLCHECK_TEST_GPU")) {
      shader.vulkan = {.device = gpu};
    } else {
      shader.vulkan = {.device = "llvmpipe"};
      if (validates)
        shader.vulkan.on_validation_message = [](const std::string& text) {
          ADD_FAILURE() << text;
        };
    }
    if (!shader.passes.empty()) {
      shader.own_callback =
          std::make_shared<ShaderCallback>(file.starts_with("bits") ? drive_bits : drive_boxes);
    }
    return recipe;
  }

  TempFolder folder;
  bool validates = false;  ///< The layer takes longer than all the rest.
};

/// Not a power of two, and odd on several levels.
inline constexpr Size kProofSize{101, 59};

inline Proof small_proof(const Recipe& recipe) {
  return prove(recipe, {.sizes = {kProofSize, kProofSize}});
}

inline std::set<std::string_view> causes_of(const Proof& proof) {
  std::set<std::string_view> causes;
  for (const Finding& finding : proof.findings) causes.insert(name_of(finding.cause));
  return causes;
}

}  // namespace cull::testing
