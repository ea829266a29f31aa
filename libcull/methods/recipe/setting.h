#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// One setting of a recipe. TOML, overrides, help and the reference page all come from these.
struct Setting {
  enum class Kind : uint8_t { flag, integer, number, choice, text, path };
  struct Choice {
    template <class Value>
    constexpr Choice(std::string_view name, Value value)
        : name(name), value(static_cast<int>(value)) {}
    std::string_view name;
    int value;
  };

  std::string_view key;
  /// Every value but text fits a double exactly. For text, these two do nothing.
  double (*get)(const Recipe&);
  void (*put)(Recipe&, double);
  Kind kind;
  std::string_view help;
  std::vector<Choice> choices;
  double least = 0;
  double most = 0;
  std::string (*get_text)(const Recipe&) = nullptr;
  void (*put_text)(Recipe&, std::string_view) = nullptr;
  uint32_t methods = 0;  ///< A bit for each Method that obeys it.

  [[nodiscard]] bool is_text() const { return kind == Kind::text || kind == Kind::path; }
  /// Whether any of the recipe's methods obeys it.
  [[nodiscard]] bool applies_to(const Recipe& recipe) const;
  [[nodiscard]] bool is_same_in(const Recipe& a, const Recipe& b) const;
  /// Sets any kind of setting from its text. Throws InputError as `parse` does.
  void assign(Recipe& recipe, std::string_view text) const;

  /// The value as `assign` reads it.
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

/// The overrides that turn one recipe into the other, leaving out what does not apply to that.
std::vector<std::string> differences(const Recipe& from, const Recipe& to);
bool have_same_settings(const Recipe& a, const Recipe& b);

/// As the setting `method` spells it.
std::string_view method_name(Method method);

/// Throws InputError if settings contradict each other.
void check_recipe(const Recipe& recipe);

}  // namespace cull
