#pragma once

#include "libcull/methods/shader/shader_rig.h"

namespace cull {

/// Runs one schedule's reduce and test passes on a rig, and leaves its draws to another backend.
class ShaderBackend final : public Backend {
 public:
  ShaderBackend(Backend& drawing, ShaderRig& rig) : drawing_(&drawing), rig_(&rig) {}

  [[nodiscard]] std::string name() const override { return drawing_->name(); }
  [[nodiscard]] std::string device() const override { return drawing_->device(); }
  void check_fits(const raster::Viewport& viewport, uint32_t item_count) const override {
    drawing_->check_fits(viewport, item_count);
  }
  std::unique_ptr<Workspace> make_workspace() override;

  /// The next test pass is the one that chooses the first draws.
  void begin_frame() { is_first_test_ = true; }
  [[nodiscard]] ShaderPyramid& last_pyramid() { return pyramid_; }

 private:
  class ShaderWorkspace;

  Backend* drawing_;
  ShaderRig* rig_;
  ShaderPyramid pyramid_;
  bool is_first_test_ = true;
};

}  // namespace cull
