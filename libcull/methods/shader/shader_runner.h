#pragma once

#include "libcull/methods/shader/shader_set.h"

namespace cull {

/// Runs the phases of a recipe's shaders through their callback, and holds their buffers.
class ShaderRunner final : private ShaderCall {
 public:
  explicit ShaderRunner(const Recipe& recipe);

  [[nodiscard]] ShaderSet& shaders() const { return *set_; }
  /// The inputs' pyramid and target are filled in from the textures.
  ItemSet run_phase(ShaderInputs inputs, shaders::Texture& source,
                    shaders::Texture* target = nullptr);
  /// Drops the persistent buffers.
  void forget();

 private:
  struct Named {
    const shaders::Resource* resource;
    const std::string* key;
  };

  [[nodiscard]] const ShaderInputs& inputs() const override { return *inputs_; }
  ShaderBlock block(std::string_view name, std::optional<size_t> elements) override;
  [[nodiscard]] bool has_block(std::string_view name) const override;
  void run() override;

  [[nodiscard]] const std::vector<ShaderSet::Pass>& passes() const;
  /// The phase's blocks, under each of their names.
  [[nodiscard]] std::map<std::string, Named, std::less<>> named_blocks() const;
  ShaderBlock sized_block(const Named& named, std::optional<size_t> elements);
  [[nodiscard]] std::array<uint64_t, 3> groups_of(const ShaderSet::Pass& pass) const;

  std::shared_ptr<ShaderSet> set_;
  ShaderCallback callback_;
  double timeout_;
  std::map<std::string, std::shared_ptr<shaders::Bytes>> blocks_;
  bool is_first_ = true;

  // The call in hand.
  const ShaderInputs* inputs_ = nullptr;
  shaders::Texture* source_ = nullptr;
  shaders::Texture* target_ = nullptr;
  bool has_run_ = false;
};

}  // namespace cull
