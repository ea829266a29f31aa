#include "libcull/analysis/sweep/grid.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <sstream>

#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

std::vector<std::string> range_values(const Setting& setting, std::string_view text) {
  const size_t dots = text.find("..");
  const size_t colon = std::min(text.find(':', dots), text.size());
  const double first = setting.parse(text.substr(0, dots));
  const double last = setting.parse(text.substr(dots + 2, colon - dots - 2));
  double step = 1;
  if (colon < text.size()) {
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.end(), step);
    if (error != std::errc() || end != text.end()) step = 0;
  } else if (first != std::floor(first) || last != std::floor(last)) {
    throw InputError("the range {} needs a step, as in 0..0.5:0.1", text);
  }
  if (!(step > 0 && std::isfinite(step)) || last < first) {
    throw InputError("the range {} must rise, by a step above 0, as in 2..8:2", text);
  }
  // Decimal steps are not exact, and 0..0.3:0.1 is to end at 0.3.
  const double steps = std::floor((last - first) / step + 1e-9);
  kCombinationLimit.check(static_cast<uint64_t>(std::min(steps, 1e18)) + 1);
  std::vector<std::string> values;
  for (int index = 0; index <= steps; ++index) {
    const double value = first + index * step;
    values.push_back(
        fmt::format("{:.13g}", index > 0 && std::abs(value) < 1e-9 * step ? 0 : value));
  }
  return values;
}

std::vector<std::string> listed_values(const Setting& setting, const std::string& text) {
  const bool is_number =
      setting.kind == Setting::Kind::integer || setting.kind == Setting::Kind::number;
  if (is_number && text.contains("..")) return range_values(setting, text);
  if (text != "*" || setting.choices.empty()) return {text};
  std::vector<std::string> names;
  names.reserve(setting.choices.size());
  for (const Setting::Choice& choice : setting.choices) names.emplace_back(choice.name);
  return names;
}

struct GridAxis {
  const Setting* setting;
  std::vector<std::string> overrides;
};

GridAxis parse_axis(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw InputError("it is not KEY=VALUES, such as mip.fit=2,3,4 or mip.fit=2..8");
  }
  const Setting& setting = find_setting(text.substr(0, equals));
  GridAxis axis{&setting};
  std::set<std::string> seen;
  std::istringstream list(text.substr(equals + 1));
  for (std::string entry; std::getline(list, entry, ',');) {
    for (const std::string& value : listed_values(setting, entry)) {
      Recipe recipe;
      setting.assign(recipe, value);
      const std::string spelled = fmt::format("{}={}", setting.key, setting.text(recipe));
      if (seen.insert(spelled).second) axis.overrides.push_back(spelled);
    }
    kCombinationLimit.check(axis.overrides.size());
  }
  return axis;
}

GridPoint point_at(uint64_t index, const Recipe& base, const std::vector<GridAxis>& axes) {
  GridPoint point{.recipe = base};
  std::vector<const std::string*> chosen(axes.size());
  for (size_t axis = axes.size(); axis-- > 0; index /= axes[axis].overrides.size()) {
    chosen[axis] = &axes[axis].overrides[index % axes[axis].overrides.size()];
  }
  for (const std::string* assignment : chosen) apply_override(point.recipe, *assignment);
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].setting->applies_to(point.recipe)) point.overrides.push_back(*chosen[axis]);
  }
  return point;
}

void add_point(GridPoint point, SweepGrid& grid) {
  try {
    check_recipe(point.recipe);
    grid.points.push_back(std::move(point));
  } catch (const InputError& error) {
    if (grid.contradictory++ == 0) grid.first_contradiction = error.what();
  }
}

}  // namespace

SweepGrid expand_grid(std::span<const Recipe> bases, std::span<const std::string> axes) {
  SweepGrid grid;
  std::vector<GridAxis> parsed;
  uint64_t combinations = 1;
  for (const std::string& text : axes) {
    parsed.push_back(
        naming_errors([&] { return "the grid " + text; }, [&] { return parse_axis(text); }));
    const GridAxis& axis = parsed.back();
    if (std::ranges::count(parsed, axis.setting, &GridAxis::setting) > 1) {
      throw InputError("{} has two grids; list all its values in one", axis.setting->key);
    }
    combinations *= axis.overrides.size();
    kCombinationLimit.check(combinations * bases.size());
  }

  for (size_t base = 0; base < bases.size(); ++base) {
    std::set<std::vector<std::string>> seen;  // A setting that does not apply makes no new recipe.
    for (uint64_t index = 0; index < combinations; ++index) {
      GridPoint point = point_at(index, bases[base], parsed);
      point.base = base;
      if (seen.insert(point.overrides).second) add_point(std::move(point), grid);
    }
  }
  if (grid.points.empty()) {
    throw InputError("every combination of the grid contradicts itself: {}",
                     grid.first_contradiction);
  }
  for (const GridAxis& axis : parsed) {
    const auto obeys = [&](const GridPoint& point) {
      return axis.setting->applies_to(point.recipe);
    };
    if (std::ranges::none_of(grid.points, obeys)) {
      throw InputError("{} applies to none of the sweep's recipes", axis.setting->key);
    }
  }
  return grid;
}

}  // namespace cull
