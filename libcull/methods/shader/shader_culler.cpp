#include "libcull/methods/shader/shader_culler.h"

#include "libcull/methods/hzb/hzb_culler.h"
#include "libcull/methods/shader/controls.h"
#include "libcull/methods/shader/shader_account.h"
#include "libcull/methods/shader/shader_backend.h"
#include "libcull/methods/shader/view_kinds.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

class ShaderCuller final : public Culler {
 public:
  ShaderCuller(const Recipe& recipe, Backend& backend, raster::Ids ids)
      : rig_(recipe),
        account_(recipe, check_controls(rig_)),
        backend_(backend, rig_),
        schedule_(make_hzb_culler(rig_.recipe(), backend_, ids)) {
    rig_.forget();
  }

  Outcome cull(const FrameView& frame) override {
    if (const std::string_view kind = unsupported_kind(rig_.recipe(), frame.view); !kind.empty()) {
      throw InputError("{}: shader.unsupported_views lists {}, and frame {} has such a view",
                       rig_.recipe().name, kind, frame.frame);
    }
    if (frame.view.cut) rig_.forget();
    backend_.begin_frame();
    Outcome outcome = schedule_->cull(frame);
    account_.begin_frame(outcome, backend_.last_pyramid());
    outcome.account = &account_;
    return outcome;
  }

  WorkCounts finish(const FrameView& frame) override { return schedule_->finish(frame); }

 private:
  ShaderRig rig_;
  ShaderAccount account_;
  ShaderBackend backend_;
  std::unique_ptr<Culler> schedule_;
};

}  // namespace

std::unique_ptr<Culler> make_shader_culler(const Recipe& recipe, Backend& backend,
                                           raster::Ids ids) {
  Recipe placed = recipe;
  if (recipe.shader->vulkan.device.empty() && backend.name() == "vulkan") {
    edit_shader(placed).vulkan.device = backend.device();
  }
  return std::make_unique<ShaderCuller>(placed, backend, ids);
}

}  // namespace cull
