#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// One setting of a recipe. TOML, overrides, help and the reference page all come from these.
struct Setting {
  enum class Kind : uint8_t { flag, integer, number, choice };
  struct Choice {
    template <class Value>
    constexpr Choice(std::string_view name, Value value)
        : name(name), value(static_cast<int>(value)) {}
    std::string_view name;
    int value;
  };

  std::string_view key;
  /// Every kind of value fits a double exactly.
  double (*get)(const Recipe&);
  void (*put)(Recipe&, double);
  Kind kind;
  std::string_view help;
  std::vector<Choice> choices;
  double least = 0;
  double most = 0;

  /// The value as `parse` reads it.
  [[nodiscard]] std::string text(const Recipe& recipe) const;
  /// What it accepts, for people.
  [[nodiscard]] std::string allowed() const;
  /// Throws InputError, with the nearest valid name if the text is a misspelling.
  [[nodiscard]] double parse(std::string_view text) const;
};

/// In the order of the reference page.
std::span<const Setting> all_settings();

/// Letter case, and `-` for `_`, make no difference. Throws InputError with the nearest key.
const Setting& find_setting(std::string_view key);

/// Applies `KEY=VALUE`.
void apply_override(Recipe& recipe, std::string_view assignment);

/// The overrides that turn one recipe into the other.
std::vector<std::string> differences(const Recipe& from, const Recipe& to);
bool have_same_settings(const Recipe& a, const Recipe& b);

/// Throws InputError if settings contradict each other.
void check_recipe(const Recipe& recipe);

}  // namespace cull
