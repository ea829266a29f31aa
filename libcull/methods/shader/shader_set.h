#pragma once

#include <mutex>

#include "libcull/methods/shader/shader_call.h"

namespace cull {

/// A recipe's shaders, compiled and loaded.
struct ShaderSet {
  struct Pass {
    ShaderPass stated;
    shaders::Program program;
    /// For each resource, the name under which its bytes are kept; views of one buffer share it.
    std::vector<std::string> keys;
  };

  struct Phase {
    std::vector<Pass> passes;
    bool is_adapter = false;
  };

  /// Loads them, unless this process has and no file has changed since. Throws InputError.
  static std::shared_ptr<ShaderSet> of(const Recipe& recipe);

  [[nodiscard]] const Phase& operator[](ShaderPhase phase) const {
    return phases[static_cast<int>(phase)];
  }

  shaders::Gpu* gpu;
  shaders::SourceFiles files;
  std::array<Phase, kShaderPhaseNames.size()> phases;
  std::vector<std::string> persistent_keys;
  std::filesystem::path callback_file;
  std::string callback_function;

  /// What the controls found, by the text of the recipe that they were run for.
  struct Wiring {
    std::weak_ptr<const ShaderCallback> own_callback;
    std::vector<std::string> overrides;
  };
  std::map<std::string, Wiring> wirings;
  std::mutex wirings_turn;
};

}  // namespace cull
