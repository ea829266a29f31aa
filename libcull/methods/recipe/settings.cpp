// The methods, and which settings each obeys.
#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/declare_setting.h"

namespace cull {
namespace {

struct MethodEntry {
  Method method;
  std::string_view name;
  std::vector<std::string_view> keys;  ///< How the keys that it obeys begin.
};

const std::vector<MethodEntry>& method_entries() {
  // clang-format off
  static const std::vector<MethodEntry> entries = {
    {Method::hzb, "hzb", {"depth.", "pyramid.", "bounds.", "projection.", "rect.", "mip.",
        "footprint.", "decision.", "bypass.", "drop.", "occluders.", "schedule.", "output.",
        "shader."}},
    {Method::frustum, "frustum", {"bounds.", "projection.", "bypass.", "drop.", "output."}},
    {Method::queries, "queries", {"bounds.shape", "bounds.inflate", "bounds.unposed",
        "bounds.float_world", "projection.near_plane", "bypass.aspect", "bypass.distance",
        "bypass.blended", "bypass.movers", "bypass.entering", "drop.", "schedule.latency",
        "output.capacity", "queries."}},
    {Method::rays, "rays", {"bounds.shape", "bounds.inflate", "bounds.unposed",
        "bounds.float_world", "bypass.aspect", "bypass.distance", "bypass.blended", "bypass.movers",
        "bypass.entering", "drop.", "schedule.latency", "output.capacity", "queries.", "rays."}},
    {Method::software, "software", {"bypass.aspect", "bypass.blended", "bypass.movers", "drop.",
        "output.capacity", "software."}},
    {Method::portals, "portals", {"drop.", "portals."}},
    {Method::pvs, "pvs", {"drop.", "pvs."}},
    {Method::external, "external", {}},
  };
  // clang-format on
  return entries;
}

Setting method_setting() {
  std::vector<Setting::Choice> choices;
  for (const MethodEntry& entry : method_entries()) {
    if (entry.method != Method::external) choices.emplace_back(entry.name, entry.method);
  }
  Setting setting = declare::choice(CULL_SETTING(method), std::move(choices),
                                    "How occlusion is found. `frustum` finds none.");
  setting.get_text = [](const Recipe& recipe) { return std::string(method_name(recipe.method)); };
  return setting;
}

std::string earlier_methods(const Recipe& recipe) {
  std::vector<std::string_view> names(recipe.after.size());
  std::ranges::transform(recipe.after, names.begin(), method_name);
  return fmt::format("{}", fmt::join(names, "+"));
}

void set_earlier_methods(Recipe& recipe, std::string_view names) {
  recipe.after.clear();
  if (names.empty()) return;
  for (const std::string_view name : chain_links(names)) {
    recipe.after.push_back(static_cast<Method>(static_cast<int>(method_setting().parse(name))));
  }
}

uint32_t methods_obeying(std::string_view key) {
  uint32_t methods = 0;
  for (const MethodEntry& entry : method_entries()) {
    const bool obeys =
        !key.contains('.') || std::ranges::any_of(entry.keys, [&](std::string_view start) {
          return key.starts_with(start);
        });
    if (obeys) methods |= 1U << static_cast<int>(entry.method);
  }
  return methods;
}

std::vector<Setting> declare_settings() {
  std::vector<Setting> settings = {
      method_setting(),
      declare::text("after", Setting::Kind::text, earlier_methods, set_earlier_methods,
                    "Methods that run before this one, joined by `+`. Each sees only what those "
                    "before it left.")};
  for (const auto declared : {hzb_settings, queries_settings, rays_settings, software_settings,
                              portals_settings, pvs_settings, shader_settings}) {
    std::ranges::move(declared(), std::back_inserter(settings));
  }
  for (Setting& setting : settings) setting.methods = methods_obeying(setting.key);
  return settings;
}

}  // namespace

std::string_view method_name(Method method) {
  return std::ranges::find(method_entries(), method, &MethodEntry::method)->name;
}

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = declare_settings();
  return settings;
}

}  // namespace cull
