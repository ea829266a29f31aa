#include "libcull/methods/recipe/recipe_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "datasets/recipes/recipe_texts.h"
#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/shader_lists.h"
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

Recipe builtin_recipe(std::string_view name) {
  const RecipeText* builtin = find_builtin(name);
  if (builtin == nullptr) {
    throw InputError("there is no built-in recipe '{}'; did you mean '{}'?", name,
                     nearest_name(name, builtin_recipe_names()));
  }
  Recipe recipe = parse_recipe(builtin->toml, builtin->name);
  recipe.name = builtin->name;
  return recipe;
}

void apply_entry(const Entry& entry, const std::filesystem::path& folder, Recipe& recipe) {
  const std::string key = plain_name(entry.key);
  if (key == "name") {
    recipe.name = text_of(entry);
  } else if (key == "description") {
    recipe.description = text_of(entry);
  } else if (key == "extends") {
    recipe = chain_of(text_of(entry), builtin_recipe);
    recipe.name.clear();
    recipe.description.clear();
  } else if (key == "format") {
    if (text_of(entry) == std::to_string(kRecipeFormat)) return;
    throw InputError("this is recipe format {}, and this cullcheck reads format {}", text_of(entry),
                     kRecipeFormat);
  } else if (const std::string_view meant = nearest_name(key, kTopKeys);
             !key.contains('.') && key.starts_with(meant.substr(0, 3))) {
    throw InputError("there is no key '{}'; did you mean '{}'?", entry.key, meant);
  } else if (!read_shader_list(key, *entry.value, folder, recipe)) {
    const Setting& setting = find_setting(entry.key);
    const std::string text = text_of(entry);
    const bool is_file = setting.kind == Setting::Kind::path && !text.empty();
    setting.assign(recipe, is_file ? (folder / text).string() : text);
  }
}

Recipe read_recipe_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    throw InputError("{}: cannot read the recipe file", path.string());
  }
  std::string text(kRecipeSizeLimit.most + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  Recipe recipe = parse_recipe(text, path.string(), path.parent_path());
  if (recipe.name.empty()) recipe.name = path.stem().string();
  return recipe;
}

bool is_on_disk(std::string_view name) {
  std::error_code ignored;
  return std::filesystem::exists(name, ignored) && !std::filesystem::is_directory(name, ignored);
}

Recipe builtin_or_file(std::string_view name) {
  const bool is_file = find_builtin(name) == nullptr &&
                       (name.find_first_of("./") != std::string::npos || is_on_disk(name));
  return is_file ? read_recipe_file(name) : builtin_recipe(name);
}

std::string toml_string(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace

Recipe parse_recipe(std::string_view toml, std::string_view source,
                    const std::filesystem::path& folder) {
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
                    apply_entry(entry, folder, recipe);
                  });
  }
  if (entries.empty()) throw InputError("{}: the recipe is empty", source);
  return recipe;
}

Recipe load_recipe(const std::string& name_or_file, std::span<const std::string> overrides) {
  // A file's name may hold the sign that joins a chain.
  Recipe recipe = chain_of(name_or_file, builtin_or_file, is_on_disk);
  for (const std::string& assignment : overrides) apply_override(recipe, assignment);
  naming_errors([&] { return "recipe " + name_or_file; }, [&] { check_recipe(recipe); });
  return recipe;
}

std::vector<std::string_view> recipe_sources(std::string_view name_or_file) {
  return chain_links(name_or_file, is_on_disk);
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
    if (!setting.applies_to(recipe)) continue;
    const size_t dot = setting.key.find('.');
    if (dot != std::string_view::npos && setting.key.substr(0, dot) != section) {
      section = setting.key.substr(0, dot);
      toml += fmt::format("\n[{}]\n", section);
    }
    std::string value = setting.text(recipe);
    // The text may be saved in any folder, and a relative name would be read from there.
    if (setting.kind == Setting::Kind::path && !value.empty())
      value = std::filesystem::absolute(value).string();
    const bool is_quoted = setting.is_text() || setting.kind == Setting::Kind::choice;
    toml +=
        fmt::format("{} = {}", setting.key.substr(dot + 1), is_quoted ? toml_string(value) : value);
    if (with_help && setting.kind != Setting::Kind::flag && !setting.is_text())
      toml += "  # " + setting.allowed();
    toml += '\n';
  }
  // The shader's settings come last, so its table is still open.
  return toml + shader_lists_toml(recipe);
}

}  // namespace cull
