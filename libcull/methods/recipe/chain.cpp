#include "libcull/methods/recipe/chain.h"

#include <algorithm>

#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error.h"

namespace cull {

std::vector<Method> methods_of(const Recipe& recipe) {
  std::vector<Method> methods = recipe.after;
  methods.push_back(recipe.method);
  return methods;
}

std::vector<std::string_view> chain_links(std::string_view chain, const IsOneName& is_one) {
  const auto next_sign = [&](size_t from) { return std::min(chain.find('+', from), chain.size()); };
  std::vector<std::string_view> links;
  for (size_t start = 0; start <= chain.size();) {
    size_t end = next_sign(start);
    for (size_t later = end; is_one && later < chain.size();) {
      later = next_sign(later + 1);
      if (is_one(chain.substr(start, later - start))) end = later;
    }
    const std::string_view link = chain.substr(start, end - start);
    const size_t first = link.find_first_not_of(' ');
    if (first == std::string_view::npos) {
      throw InputError("'{}' lacks a name; a chain is written as pvs+two-phase", chain);
    }
    links.push_back(link.substr(first, link.find_last_not_of(' ') + 1 - first));
    start = end + 1;
  }
  return links;
}

Recipe chained(const Recipe& first, Recipe second) {
  const std::vector<Method> earlier = methods_of(first);
  for (const Method method : methods_of(second)) {
    if (!std::ranges::contains(earlier, method)) continue;
    throw InputError("{} and {} both use the method {}, which a chain can hold only once",
                     first.name, second.name, method_name(method));
  }
  const Recipe defaults;
  for (const Setting& setting : all_settings()) {
    if (setting.key == "method" || setting.key == "after" || !setting.applies_to(first)) continue;
    if (setting.applies_to(second) && !setting.is_same_in(second, defaults)) {
      if (setting.is_same_in(first, defaults) || setting.is_same_in(first, second)) continue;
      throw InputError("the methods of a chain share {}, which {} sets to {} and {} to {}",
                       setting.key, first.name, setting.text(first), second.name,
                       setting.text(second));
    }
    setting.assign(second, setting.text(first));
  }
  second.after.insert(second.after.begin(), earlier.begin(), earlier.end());
  second.description = fmt::format("{}, then {} on what is left.", first.name, second.name);
  second.name = first.name + "+" + second.name;
  if (!second.shader) second.shader = first.shader;
  if (!second.external) second.external = first.external;
  return second;
}

Recipe chain_of(std::string_view names, const std::function<Recipe(std::string_view)>& recipe_named,
                const IsOneName& is_one) {
  if (!names.contains('+')) return recipe_named(names);
  const std::vector<std::string_view> links = chain_links(names, is_one);
  Recipe chain = recipe_named(links.front());
  for (const std::string_view link : std::span(links).subspan(1))
    chain = chained(chain, recipe_named(link));
  return chain;
}

}  // namespace cull
