#include "libcull/methods/recipe/recipe_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "datasets/recipes/recipe_texts.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/input_limits.h"

namespace cull {
namespace {

constexpr Limit kRecipeSizeLimit{1 << 16, "bytes of recipe"};

constexpr std::string_view kTopKeys[] = {"name", "description", "extends", "format"};

struct Entry {
  std::string key;
  const toml::node* value;
};

void flatten(const toml::table& table, const std::string& prefix, std::vector<Entry>& entries) {
  for (const auto& [key, value] : table) {
    const std::string path = prefix + std::string(key.str());
    if (const toml::table* inner = value.as_table(); inner != nullptr && prefix.empty()) {
      flatten(*inner, path + ".", entries);
    } else {
      entries.push_back({path, &value});
    }
  }
}

std::string text_of(const Entry& entry) {
  if (const auto* text = entry.value->as_string()) return text->get();
  if (const auto* flag = entry.value->as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* whole = entry.value->as_integer()) return fmt::format("{}", whole->get());
  if (const auto* real = entry.value->as_floating_point()) return fmt::format("{}", real->get());
  throw InputError("{} takes one word, number, true or false", entry.key);
}

const RecipeText* find_builtin(std::string_view name) {
  for (const RecipeText& builtin : recipe_texts()) {
    if (plain_name(builtin.name) == plain_name(name)) return &builtin;
  }
  return nullptr;
}

Recipe base_recipe(std::string_view name) {
  const RecipeText* builtin = find_builtin(name);
  if (builtin == nullptr) {
    throw InputError("there is no built-in recipe '{}'; did you mean '{}'?", name,
                     nearest_name(name, builtin_recipe_names()));
  }
  Recipe recipe = parse_recipe(builtin->toml, builtin->name);
  recipe.name = builtin->name;
  return recipe;
}

void apply_entry(const Entry& entry, Recipe& recipe) {
  const std::string key = plain_name(entry.key);
  if (key == "name") {
    recipe.name = text_of(entry);
  } else if (key == "description") {
    recipe.description = text_of(entry);
  } else if (key == "extends") {
    recipe = base_recipe(text_of(entry));
    recipe.name.clear();
    recipe.description.clear();
  } else if (key == "format") {
    if (text_of(entry) == std::to_string(kRecipeFormat)) return;
    throw InputError("this is recipe format {}, and this cullcheck reads format {}", text_of(entry),
                     kRecipeFormat);
  } else if (const std::string_view meant = nearest_name(key, kTopKeys);
             key.find('.') == std::string::npos && key.starts_with(meant.substr(0, 3))) {
    throw InputError("there is no key '{}'; did you mean '{}'?", entry.key, meant);
  } else {
    const Setting& setting = find_setting(entry.key);
    setting.put(recipe, setting.parse(text_of(entry)));
  }
}

Recipe read_recipe_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    throw InputError("{}: cannot read the recipe file", path.string());
  }
  std::string text(kRecipeSizeLimit.most + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  Recipe recipe = parse_recipe(text, path.string());
  if (recipe.name.empty()) recipe.name = path.stem().string();
  return recipe;
}

std::string toml_string(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace

Recipe parse_recipe(std::string_view toml, std::string_view source) {
  if (toml.size() > kRecipeSizeLimit.most) {
    throw InputError("{}: a recipe is limited to {} bytes", source, kRecipeSizeLimit.most);
  }
  toml::table table;
  try {
    table = toml::parse(toml, source);
  } catch (const toml::parse_error& error) {
    throw InputError(
        "{}, line {}: {}. Words go in straight quotes, and numbers take a decimal point", source,
        error.source().begin.line, error.description());
  }
  std::vector<Entry> entries;
  flatten(table, "", entries);
  // A newer format explains every other error, and `extends` lies under every setting.
  const auto order = [](const Entry& entry) {
    const std::string key = plain_name(entry.key);
    return std::pair(key == "format" ? 0 : (key == "extends" ? 1 : 2),
                     entry.value->source().begin.line);
  };
  std::ranges::sort(entries, {}, order);

  Recipe recipe{.name = ""};
  std::set<std::string> seen;
  for (const Entry& entry : entries) {
    naming_errors([&] { return fmt::format("{}, line {}", source, order(entry).second); },
                  [&] {
                    if (!seen.insert(plain_name(entry.key)).second) {
                      throw InputError("{} is set twice", entry.key);
                    }
                    apply_entry(entry, recipe);
                  });
  }
  if (entries.empty()) throw InputError("{}: the recipe is empty", source);
  return recipe;
}

Recipe load_recipe(const std::string& name_or_file, std::span<const std::string> overrides) {
  std::error_code ignored;
  const bool is_file = find_builtin(name_or_file) == nullptr &&
                       (name_or_file.find_first_of("./") != std::string::npos ||
                        std::filesystem::exists(name_or_file, ignored));
  Recipe recipe = is_file ? read_recipe_file(name_or_file) : base_recipe(name_or_file);
  for (const std::string& assignment : overrides) apply_override(recipe, assignment);
  naming_errors([&] { return "recipe " + name_or_file; }, [&] { check_recipe(recipe); });
  return recipe;
}

std::vector<std::string_view> builtin_recipe_names() {
  std::vector<std::string_view> names;
  for (const RecipeText& builtin : recipe_texts()) names.push_back(builtin.name);
  return names;
}

std::string to_toml(const Recipe& recipe, bool with_help) {
  std::string toml = fmt::format("format = {}\nname = {}\ndescription = {}\n", kRecipeFormat,
                                 toml_string(recipe.name), toml_string(recipe.description));
  std::string_view section;
  for (const Setting& setting : all_settings()) {
    const size_t dot = setting.key.find('.');
    if (dot != std::string_view::npos && setting.key.substr(0, dot) != section) {
      section = setting.key.substr(0, dot);
      toml += fmt::format("\n[{}]\n", section);
    }
    const std::string value = setting.text(recipe);
    toml += fmt::format("{} = {}", setting.key.substr(dot + 1),
                        setting.kind == Setting::Kind::choice ? toml_string(value) : value);
    if (with_help && setting.kind != Setting::Kind::flag) toml += "  # " + setting.allowed();
    toml += '\n';
  }
  return toml;
}

}  // namespace cull
