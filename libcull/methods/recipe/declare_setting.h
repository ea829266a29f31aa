// For the files that declare settings.
#pragma once

#include <type_traits>
#include <vector>

#include "libcull/methods/recipe/setting.h"

namespace cull {

std::vector<Setting> hzb_settings();
std::vector<Setting> queries_settings();
std::vector<Setting> rays_settings();
std::vector<Setting> software_settings();
std::vector<Setting> portals_settings();
std::vector<Setting> pvs_settings();
std::vector<Setting> shader_settings();

namespace declare {

inline constexpr double kFar = 1e15;  ///< The largest distance.
inline constexpr double kWide = 1e5;  ///< The largest size in pixels.

struct Field {
  std::string_view key;
  double (*get)(const Recipe&);
  void (*put)(Recipe&, double);
};

template <class Value>
void assign_number(Value& field, double value) {
  using Plain = std::conditional_t<std::is_enum_v<Value>, int, Value>;
  field = static_cast<Value>(static_cast<Plain>(value));
}

// A setting's key is the name of its member.
// clang-format off
#define CULL_SETTING(member)                                                           \
  declare::Field{#member,                                                              \
      [](const Recipe& recipe) { return static_cast<double>(recipe.member); },         \
      [](Recipe& recipe, double value) { declare::assign_number(recipe.member, value); }}
// clang-format on

Setting flag(const Field& field, std::string_view help);
Setting integer(const Field& field, int least, int most, std::string_view help);
Setting number(const Field& field, double least, double most, std::string_view help);
Setting choice(const Field& field, std::vector<Setting::Choice> choices, std::string_view help);
/// `kind` is `text` or `path`.
Setting text(std::string_view key, Setting::Kind kind, std::string (*get)(const Recipe&),
             void (*put)(Recipe&, std::string_view), std::string_view help);

}  // namespace declare
}  // namespace cull
