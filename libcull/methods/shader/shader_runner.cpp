#include "libcull/methods/shader/shader_runner.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "libcull/scene/error_place.h"
#include "libcull/scene/input_limits.h"

namespace cull {

ShaderRunner::ShaderRunner(const Recipe& recipe)
    : set_(ShaderSet::of(recipe)), timeout_(recipe.shader->timeout) {
  if (recipe.shader->own_callback) {
    callback_ = [own = recipe.shader->own_callback](ShaderCall& call) { return (*own)(call); };
  } else if (!set_->callback_file.empty()) {
    callback_ = callback_loader()(set_->callback_file, set_->callback_function);
  }
}

void ShaderRunner::forget() {
  blocks_.clear();
  is_first_ = true;
}

ItemSet ShaderRunner::run_phase(ShaderInputs inputs, shaders::Texture& source,
                                shaders::Texture* target) {
  inputs.is_first = target == nullptr && std::exchange(is_first_, false);
  inputs.pyramid_size = source.size();
  inputs.level_count = source.level_count();
  if (target != nullptr) inputs.target_size = target->size();
  inputs_ = &inputs;
  source_ = &source;
  target_ = target;
  has_run_ = false;
  std::erase_if(blocks_, [&](const auto& entry) {
    return !std::ranges::contains(set_->persistent_keys, entry.first);
  });

  return naming_errors([&] { return passes().front().stated.file.string(); },
                       [&] {
                         const std::vector<uint32_t> items = (*set_)[inputs.phase].is_adapter
                                                                 ? drive_adapter(*this)
                                                                 : callback_(*this);
                         if (!has_run_)
                           throw InputError("the callback returned without calling run()");
                         ItemSet drawn(inputs.bounds.size());
                         for (const uint32_t item : items) {
                           if (item >= inputs.bounds.size()) {
                             throw InputError("the callback returned the id {}, of {} items", item,
                                              inputs.bounds.size());
                           }
                           drawn.insert(item);
                         }
                         return drawn;
                       });
}

const std::vector<ShaderSet::Pass>& ShaderRunner::passes() const {
  return (*set_)[inputs_->phase].passes;
}

std::map<std::string, ShaderRunner::Named, std::less<>> ShaderRunner::named_blocks() const {
  std::map<std::string, Named, std::less<>> names;
  for (const ShaderSet::Pass& pass : passes()) {
    for (size_t index = 0; index < pass.keys.size(); ++index) {
      const shaders::Resource& resource = pass.program.interface.resources[index];
      if (!is_block(resource.kind)) continue;
      const Named named{&resource, &pass.keys[index]};
      const bool is_push = resource.kind == shaders::ResourceKind::push_constants;
      names.emplace(is_push ? *named.key : resource.name, named);
      if (!resource.instance.empty()) names.emplace(resource.instance, named);
    }
  }
  return names;
}

bool ShaderRunner::has_block(std::string_view name) const {
  return named_blocks().contains(name);
}

ShaderBlock ShaderRunner::block(std::string_view name, std::optional<size_t> elements) {
  const auto names = named_blocks();
  if (const auto found = names.find(name); found != names.end()) {
    return sized_block(found->second, elements);
  }
  std::vector<std::string_view> known;
  known.reserve(names.size());
  for (const auto& entry : names) known.push_back(entry.first);
  throw InputError("it uses no buffer '{}', but [{}]", name, fmt::join(known, ", "));
}

ShaderBlock ShaderRunner::sized_block(const Named& named, std::optional<size_t> elements) {
  constexpr Limit kBlockLimit{uint64_t{1} << 31, "bytes in a shader's buffer"};
  const shaders::Layout& layout = named.resource->layout;
  std::shared_ptr<shaders::Bytes>& bytes = blocks_[*named.key];
  size_t size = layout.bytes_for(std::min(elements.value_or(0), kBlockLimit.most));
  if (!bytes && !elements) {
    // Every view of the buffer needs room for every item.
    for (const auto& [name, view] : named_blocks()) {
      if (*view.key != *named.key) continue;
      size = std::max(size, view.resource->layout.bytes_for(inputs_->bounds.size()));
    }
  }
  if (!bytes || (elements ? bytes->size() != size : bytes->size() < size)) {
    kBlockLimit.check(size);
    // A new vector, because the callback may still hold views of the old one.
    auto resized = std::make_shared<shaders::Bytes>(size);
    if (bytes) std::copy_n(bytes->begin(), std::min(size, bytes->size()), resized->begin());
    bytes = std::move(resized);
  }
  const size_t room = bytes->size() - layout.fixed_bytes;
  return {&layout, bytes, layout.element_bytes > 0 ? room / layout.element_bytes : 0};
}

std::array<uint64_t, 3> ShaderRunner::groups_of(const ShaderSet::Pass& pass) const {
  if (const auto& fixed = pass.stated.groups) return {(*fixed)[0], (*fixed)[1], (*fixed)[2]};
  const auto [x, y, z] = pass.program.interface.group_size;
  if (target_ != nullptr) {
    return {divide_rounding_up<uint64_t>(target_->size().width, x),
            divide_rounding_up<uint64_t>(target_->size().height, y), 1};
  }
  const uint32_t items = pass.stated.items_per_group > 0 ? pass.stated.items_per_group : x * y * z;
  return {divide_rounding_up<uint64_t>(inputs_->bounds.size(), items), 1, 1};
}

void ShaderRunner::run() {
  std::vector<shaders::Dispatch> dispatches;
  for (const ShaderSet::Pass& pass : passes()) {
    dispatches.push_back(
        {&pass.program, std::vector<shaders::Bytes*>(pass.keys.size()), groups_of(pass)});
  }
  // Twice, because a later view of a buffer can be the larger and so replace its bytes.
  for (int round = 0; round < 2; ++round) {
    for (size_t step = 0; step < dispatches.size(); ++step) {
      const ShaderSet::Pass& pass = passes()[step];
      for (size_t index = 0; index < pass.keys.size(); ++index) {
        const shaders::Resource& resource = pass.program.interface.resources[index];
        if (!is_block(resource.kind)) continue;
        if (!resource.is_written && !blocks_.contains(pass.keys[index])) {
          throw InputError("it reads {}, which the callback did not fill", pass.keys[index]);
        }
        dispatches[step].blocks[index] =
            sized_block({&resource, &pass.keys[index]}, {}).bytes.get();
      }
    }
  }
  set_->gpu->run(dispatches, *source_, target_, timeout_);
  has_run_ = true;
}

}  // namespace cull
