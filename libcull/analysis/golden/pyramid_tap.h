#pragma once

#include <memory>
#include <optional>
#include <string>

#include "libcull/backend/backend.h"

namespace cull {

/// Another backend, with a note of the last pyramid built, so that it can be read wherever it is.
class PyramidTap final : public Backend {
 public:
  struct Reduction {
    Workspace* workspace;
    ReducePass pass;
  };

  /// The backend must outlive this.
  explicit PyramidTap(Backend& inner) : inner_(&inner) {}

  [[nodiscard]] std::string name() const override { return inner_->name(); }
  [[nodiscard]] std::string device() const override { return inner_->device(); }
  void check_fits(const raster::Viewport& viewport, uint32_t item_count) const override {
    inner_->check_fits(viewport, item_count);
  }
  std::unique_ptr<Workspace> make_workspace() override;

  std::optional<Reduction> last;

 private:
  Backend* inner_;
};

}  // namespace cull
