#include "libcull/methods/shader/shader_lists.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "libcull/methods/recipe/names.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

std::string word_in(const toml::node& value, std::string_view key) {
  if (const auto* text = value.as_string()) return text->get();
  throw InputError("{} takes text in quotes", key);
}

/// One value stands for an array of one.
std::vector<const toml::node*> elements_in(const toml::node& value) {
  if (!value.is_array()) return {&value};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *value.as_array()) elements.push_back(&element);
  return elements;
}

/// Of an array, or as NAME=VALUE of a table.
std::vector<std::string> words_in(const toml::node& list, std::string_view key) {
  std::vector<std::string> words;
  if (!list.is_table()) {
    for (const toml::node* word : elements_in(list)) words.push_back(word_in(*word, key));
    return words;
  }
  for (const auto& [name, value] : *list.as_table()) {
    std::ostringstream word;
    word << name.str() << '=';
    if (value.is_number()) {
      word << toml::node_view(value);
    } else {
      word << word_in(value, key);
    }
    words.push_back(word.str());
    if (list_words(word.str()).size() > 1)
      throw InputError("{}: {} holds a space or a comma", key, word.str());
  }
  return words;
}

uint32_t count_in(const toml::node& value, std::string_view key) {
  const int64_t count = value.value_exact<int64_t>().value_or(0);
  if (count < 1 || count > INT32_MAX) throw InputError("{} takes whole numbers above 0", key);
  return count;
}

std::array<uint32_t, 3> groups_in(const toml::node& value) {
  const std::vector<const toml::node*> sides = elements_in(value);
  if (sides.empty() || sides.size() > 3) throw InputError("groups takes one to three numbers");
  std::array<uint32_t, 3> groups{1, 1, 1};
  for (size_t axis = 0; axis < sides.size(); ++axis)
    groups[axis] = count_in(*sides[axis], "groups");
  return groups;
}

std::map<std::string, double> constants_in(const toml::node& table) {
  if (!table.is_table()) throw InputError("constants takes a table, such as {{ LATE = true }}");
  std::map<std::string, double> constants;
  for (const auto& [name, value] : *table.as_table()) {
    const std::optional<double> number =
        value.is_boolean() ? (value.value_or(false) ? 1.0 : 0.0) : value.value<double>();
    if (!number) throw InputError("the constant {} takes a number, true or false", name.str());
    constants[std::string(name.str())] = *number;
  }
  return constants;
}

ShaderPhase phase_in(const toml::node& value) {
  const auto* found = std::ranges::find(kShaderPhaseNames, plain_name(word_in(value, "phase")));
  if (found != kShaderPhaseNames.end()) {
    return static_cast<ShaderPhase>(found - kShaderPhaseNames.begin());
  }
  throw InputError("a pass's phase is one of {}", fmt::join(kShaderPhaseNames, ", "));
}

ShaderPass pass_in(const toml::node& table, const std::filesystem::path& folder) {
  if (!table.is_table()) throw InputError("a pass is a table that begins with [[shader.pass]]");
  ShaderPass pass;
  for (const auto& [name, value] : *table.as_table()) {
    const std::string key = plain_name(name.str());
    if (key == "file") {
      pass.file = folder / word_in(value, key);
    } else if (key == "phase") {
      pass.phase = phase_in(value);
    } else if (key == "entry") {
      pass.entry = word_in(value, key);
    } else if (key == "constants") {
      pass.constants = constants_in(value);
    } else if (key == "items_per_group") {
      pass.items_per_group = count_in(value, key);
    } else if (key == "groups") {
      pass.groups = groups_in(value);
    } else {
      throw InputError(
          "a pass has file, phase, entry, constants, items_per_group and groups, but no '{}'; the "
          "keys of [shader] go above the first [[shader.pass]]",
          name.str());
    }
  }
  if (pass.file.empty()) throw InputError("a pass needs a file");
  return pass;
}

toml::table table_of(const ShaderPass& pass) {
  toml::table table{{"file", std::filesystem::absolute(pass.file).string()},
                    {"phase", kShaderPhaseNames[static_cast<int>(pass.phase)]},
                    {"entry", pass.entry},
                    {"constants", toml::table{}}};
  for (const auto& [name, value] : pass.constants)
    table["constants"].as_table()->insert(name, value);
  table["constants"].as_table()->is_inline(true);
  if (pass.items_per_group > 0) table.insert("items_per_group", pass.items_per_group);
  if (const auto& groups = pass.groups) {
    table.insert("groups", toml::array{(*groups)[0], (*groups)[1], (*groups)[2]});
  }
  return table;
}

}  // namespace

bool read_shader_list(std::string_view key, const toml::node& value,
                      const std::filesystem::path& folder, Recipe& recipe) {
  if (key == "shader.pass") {
    for (const toml::node* table : elements_in(value)) {
      edit_shader(recipe).passes.push_back(pass_in(*table, folder));
    }
  } else if (key == "shader.include") {
    for (const toml::node* name : elements_in(value)) {
      edit_shader(recipe).include.push_back(folder / word_in(*name, key));
    }
  } else if (key.starts_with("shader.") && !value.is_value() &&
             find_setting(key).kind == Setting::Kind::text) {
    find_setting(key).assign(recipe, fmt::format("{}", fmt::join(words_in(value, key), " ")));
  } else {
    return false;
  }
  return true;
}

std::string shader_lists_toml(const Recipe& recipe) {
  if (!recipe.shader) return {};
  toml::array folders;
  for (const std::filesystem::path& folder : recipe.shader->include) {
    folders.push_back(std::filesystem::absolute(folder).string());
  }
  std::ostringstream text;
  text << "include = " << folders << '\n';
  for (const ShaderPass& pass : recipe.shader->passes) {
    text << "\n[[shader.pass]]\n" << table_of(pass) << '\n';
  }
  return text.str();
}

}  // namespace cull
