#include "libcull/methods/shader/shader_set.h"

#include <algorithm>

#include "libcull/methods/shader/shader_lists.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

using shaders::Resource;
using shaders::ResourceKind;

shaders::Sampler sampler_for(const ShaderRecipe& shader, const std::string& name) {
  constexpr std::string_view kKinds[] = {"point", "linear", "min", "max"};
  const std::map<std::string, std::string> stated = list_values(shader.sampler, "");
  for (size_t index = 0; index < std::size(kKinds); ++index) {
    const std::string kind(kKinds[index]);
    const bool is_meant =
        name.starts_with("cull_")
            ? name.contains("_" + kind)
            : (stated.contains(name) ? stated.at(name) == kind : stated.contains(kind));
    if (is_meant) return static_cast<shaders::Sampler>(index);
  }
  // A guess would be unsafe: a min sampler hides the faults that a point sampler shows.
  throw InputError("set shader.sampler to what the engine binds to {}: point, linear, min or max",
                   name);
}

std::string key_of(const Resource& resource, const std::vector<Resource>& all, size_t pass_index) {
  if (resource.kind == ResourceKind::push_constants) {
    return pass_index == 0 ? resource.name : fmt::format("{}{}", resource.name, pass_index + 1);
  }
  return std::ranges::find_if(all,
                              [&](const Resource& other) {
                                return other.kind == resource.kind && other.set == resource.set &&
                                       other.binding == resource.binding;
                              })
      ->name;
}

void add_pass(ShaderSet& set, const ShaderRecipe& shader, const ShaderPass& stated,
              shaders::Adapter adapter) {
  const shaders::Spirv spirv = shaders::compile(
      {stated.file, adapter, stated.entry, shader.include, list_values(shader.defines, "1")},
      set.files);
  ShaderSet::Phase& phase = set.phases[static_cast<int>(stated.phase)];
  phase.is_adapter = adapter != shaders::Adapter::none;
  naming_errors(
      [&] { return stated.file.string(); },
      [&] {
        ShaderSet::Pass pass{stated, set.gpu->load(spirv, stated.entry, stated.constants)};
        const std::vector<Resource>& resources = pass.program.interface.resources;
        for (const Resource& resource : resources) {
          if (resource.kind == ResourceKind::sampler ||
              resource.kind == ResourceKind::texture_with_sampler) {
            pass.program.samplers[pass.keys.size()] = sampler_for(shader, resource.name);
          }
          if (resource.kind == ResourceKind::storage_image && stated.phase != ShaderPhase::reduce) {
            throw InputError("{} is a storage image, which only a reduce pass is given",
                             resource.name);
          }
          if (phase.is_adapter && is_block(resource.kind) && !resource.name.starts_with("Cull")) {
            throw InputError(
                "it reads {}, and an adapter has only our inputs. Pass those to the engine's "
                "functions, or run the whole shader as a [[shader.pass]]",
                resource.name);
          }
          pass.keys.push_back(key_of(resource, resources, phase.passes.size()));
        }
        phase.passes.push_back(std::move(pass));
      });
}

std::string persistent_key(const ShaderSet& set, const std::string& name) {
  for (const ShaderSet::Phase& phase : set.phases) {
    for (const ShaderSet::Pass& pass : phase.passes) {
      for (size_t index = 0; index < pass.keys.size(); ++index) {
        const Resource& resource = pass.program.interface.resources[index];
        if (resource.name == name || resource.instance == name) return pass.keys[index];
      }
    }
  }
  throw InputError("shader.persistent lists {}, a buffer that no pass uses", name);
}

void find_callback(ShaderSet& set, const std::string& callback) {
  const size_t colon = callback.rfind(':');
  if (colon == std::string::npos) {
    throw InputError("a [[shader.pass]] needs shader.callback = \"FILE.py:FUNCTION\"");
  }
  if (!callback_loader()) {
    throw InputError(
        "shader.callback is Python, which this native cullcheck cannot run. Install the Python "
        "package, and use its cullcheck command, `python -m cullcheck`, with the same arguments");
  }
  set.callback_file = callback.substr(0, colon);
  set.callback_function = callback.substr(colon + 1);
  set.files.bytes(set.callback_file);
}

std::shared_ptr<ShaderSet> load_shader_set(const ShaderRecipe& shader, shaders::Gpu& gpu) {
  auto set = std::make_shared<ShaderSet>();
  set->gpu = &gpu;
  if (!shader.passes.empty() && !shader.own_callback) find_callback(*set, shader.callback);
  if (!shader.test.empty()) add_pass(*set, shader, {shader.test}, shaders::Adapter::test);
  if (!shader.reduce.empty()) {
    add_pass(*set, shader, {shader.reduce, ShaderPhase::reduce}, shaders::Adapter::reduce);
  }
  for (const ShaderPass& pass : shader.passes) add_pass(*set, shader, pass, shaders::Adapter::none);
  for (const std::string& name : list_words(shader.persistent)) {
    set->persistent_keys.push_back(persistent_key(*set, name));
  }
  return set;
}

}  // namespace

std::shared_ptr<ShaderSet> ShaderSet::of(const Recipe& recipe) {
  constexpr size_t kMostKept = 64;
  static std::mutex turn;
  // Never destroyed, as the driver may be unloaded first.
  static auto& loaded = *new std::map<std::vector<std::string>, std::shared_ptr<ShaderSet>>();
  const ShaderRecipe& shader = *recipe.shader;
  shaders::Gpu& gpu = shaders::Gpu::open(shader.vulkan);
  const std::lock_guard lock(turn);
  if (loaded.size() > kMostKept) loaded.clear();
  std::shared_ptr<ShaderSet>& set =
      loaded[{shader.test, shader.reduce, shader.defines, shader.callback, shader.sampler,
              shader.persistent, shader_lists_toml(recipe), shader.own_callback ? "own" : ""}];
  if (!set || set->gpu != &gpu || set->files.have_changed()) set = load_shader_set(shader, gpu);
  return set;
}

}  // namespace cull
