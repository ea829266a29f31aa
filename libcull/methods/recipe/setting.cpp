#include "libcull/methods/recipe/setting.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/methods/shader/shader_recipe.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

std::vector<std::string_view> choice_names(const Setting& setting) {
  std::vector<std::string_view> names;
  names.reserve(setting.choices.size());
  for (const Setting::Choice& choice : setting.choices) names.push_back(choice.name);
  return names;
}

void require(bool holds, std::string_view rule) {
  if (!holds) throw InputError("{}", rule);
}

}  // namespace

bool Setting::applies_to(const Recipe& recipe) const {
  const auto obeys = [&](Method method) { return (methods >> static_cast<int>(method) & 1) != 0; };
  return (obeys(recipe.method) || std::ranges::any_of(recipe.after, obeys)) &&
         shader_leaves_in_use(recipe, key);
}

bool Setting::is_same_in(const Recipe& a, const Recipe& b) const {
  return is_text() ? get_text(a) == get_text(b) : get(a) == get(b);
}

void Setting::assign(Recipe& recipe, std::string_view text) const {
  if (is_text()) {
    put_text(recipe, text);
  } else {
    put(recipe, parse(text));
  }
}

std::string Setting::text(const Recipe& recipe) const {
  if (get_text != nullptr) return get_text(recipe);
  const double value = get(recipe);
  if (choices.empty()) return fmt::format("{}", value);
  return std::string(std::ranges::find(choices, static_cast<int>(value), &Choice::value)->name);
}

std::string Setting::allowed() const {
  if (is_text()) return kind == Kind::path ? "a file's name" : "text";
  if (!choices.empty()) return fmt::format("{}", fmt::join(choice_names(*this), ", "));
  return fmt::format("a {} from {} to {}", kind == Kind::integer ? "whole number" : "number", least,
                     most);
}

double Setting::parse(std::string_view text) const {
  if (!choices.empty()) {
    for (const Choice& choice : choices) {
      if (plain_name(choice.name) == plain_name(text)) return choice.value;
    }
    throw InputError("{} cannot be '{}'; did you mean '{}'? It takes {}", key, text,
                     nearest_name(text, choice_names(*this)), allowed());
  }
  std::string_view digits = text.substr(std::min(text.find_first_not_of(" +"), text.size()));
  digits = digits.substr(0, digits.find_last_not_of(' ') + 1);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_number = error == std::errc() && end == digits.data() + digits.size();
  if (!is_number || !(value >= least && value <= most) ||
      (kind == Kind::integer && value != std::floor(value))) {
    throw InputError("{} cannot be '{}'; it takes {}{}", key, text, allowed(),
                     text.contains(',') ? ", written without a comma" : "");
  }
  return value;
}

const Setting& find_setting(std::string_view key) {
  const std::string plain = plain_name(key);
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) {
    if (setting.key == plain) return setting;
    keys.push_back(setting.key);
  }
  throw InputError("there is no setting '{}'; did you mean '{}'?", key, nearest_name(key, keys));
}

void apply_override(Recipe& recipe, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("'{}' is not KEY=VALUE, such as mip.offset=-1", assignment);
  }
  find_setting(assignment.substr(0, equals)).assign(recipe, assignment.substr(equals + 1));
}

std::vector<std::string> differences(const Recipe& from, const Recipe& to) {
  std::vector<std::string> overrides;
  for (const Setting& setting : all_settings()) {
    if (!setting.applies_to(to) || setting.is_same_in(from, to)) continue;
    overrides.push_back(fmt::format("{}={}", setting.key, setting.text(to)));
  }
  return overrides;
}

bool have_same_settings(const Recipe& a, const Recipe& b) {
  return std::ranges::all_of(all_settings(), [&](const Setting& setting) {
    return setting.is_same_in(a, b) || !setting.applies_to(b);
  });
}

void check_recipe(const Recipe& recipe) {
  using namespace kernels;
  const std::vector<Method> methods = methods_of(recipe);
  for (const Method method : methods) {
    if (std::ranges::count(methods, method) == 1) continue;
    throw InputError("a chain can hold the method {} only once", method_name(method));
  }
  check_shader_recipe(recipe);
  require(
      !std::ranges::contains(recipe.after, Method::hzb),
      "a recipe with a pyramid draws the frame, so it can only end a chain, as in pvs+two-phase");
  if (recipe.method != Method::hzb) return;
  const int encoding = recipe.depth.encoding;
  const int footprint = recipe.footprint.kind;
  require(recipe.pyramid.storage != kStorageUnorm16 || encoding == kEncodingReverse ||
              encoding == kEncodingStandard,
          "pyramid.storage=unorm16 holds 0 to 1, so it needs depth.encoding=reverse or standard");
  require(recipe.footprint.filter == kFilterPoint || footprint <= kFootprintCentre,
          "footprint.filter=bilinear needs footprint.kind=corners or centre");
  require(recipe.decision.bias_unit != kBiasRelative || recipe.decision.bias < 1,
          "a relative decision.bias is a share of the distance, so it must be below 1; for scene "
          "units set decision.bias_unit=distance");
  require(recipe.pyramid.pad == 1 || recipe.pyramid.base == BaseSize::native,
          "pyramid.pad needs pyramid.base=native");
  if (footprint < kFootprintQuadtree) return;
  require(recipe.pyramid.base == BaseSize::native && recipe.pyramid.odd_edge == OddEdge::round_up,
          "footprint.kind=quadtree and outline need pyramid.base=native and "
          "pyramid.odd_edge=round-up");
  if (footprint != kFootprintOutline) return;
  require(encoding == kEncodingReverse && recipe.bounds.shape < BoundShape::sphere &&
              recipe.projection.near_plane == kNearKeep && recipe.decision.bias_unit != kBiasStored,
          "footprint.kind=outline needs depth.encoding=reverse, a box for bounds.shape, "
          "projection.near_plane=keep and a relative or distance decision.bias_unit");
}

}  // namespace cull
