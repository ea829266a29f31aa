#include <toml++/toml.h>

#include <algorithm>
#include <set>

#include "datasets/named_scene.h"
#include "libcull/analysis/golden/golden_cases.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/io/size_text.h"
#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/names.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace golden_cases {
namespace {

constexpr int64_t kCaseFormat = 1;
constexpr Limit kCaseSizeLimit{1 << 16, "bytes in a case"};
constexpr std::string_view kKeys[] = {
    "format", "description", "scene", "path", "frames", "fps",          "range",  "size",
    "msaa",   "jitter",      "up",    "unit", "roles",  "render_scale", "recipe", "set"};

template <class Value>
Value value_of(const toml::node& node, std::string_view wanted) {
  const std::optional<Value> value = node.value<Value>();
  if (!value || node.is_boolean() != std::is_same_v<Value, bool>) {
    throw InputError("it takes {}", wanted);
  }
  return *value;
}

std::string text_of(const toml::node& node, std::string_view wanted = "text in quotes") {
  return value_of<std::string>(node, wanted);
}

std::vector<std::string> texts_of(const toml::node& node, std::string_view wanted) {
  if (!node.is_array()) return {text_of(node, wanted)};
  std::vector<std::string> texts;
  for (const toml::node& entry : *node.as_array()) texts.push_back(text_of(entry, wanted));
  return texts;
}

/// Text as it is, or two whole numbers as text with `sign` between them.
std::string pair_text(const toml::node& node, std::string_view sign, std::string_view wanted) {
  const toml::array* pair = node.as_array();
  if (pair == nullptr || pair->size() != 2) return text_of(node, wanted);
  return fmt::format("{}{}{}", value_of<int64_t>(pair->front(), wanted), sign,
                     value_of<int64_t>(pair->back(), wanted));
}

bool is_second_of(const toml::node& node, std::string_view first, std::string_view second) {
  const std::string word = plain_name(text_of(node));
  if (word != first && word != second) throw InputError("it takes {} or {}", first, second);
  return word == second;
}

std::string override_in(const std::filesystem::path& folder, const std::string& assignment) {
  Recipe checked;
  apply_override(checked, assignment);
  const Setting& setting = find_setting(assignment.substr(0, assignment.find('=')));
  if (setting.kind != Setting::Kind::path || setting.text(checked).empty()) return assignment;
  return fmt::format("{}={}", setting.key, referenced_path(folder, setting.text(checked)).string());
}

std::string recipe_in(const std::filesystem::path& folder, const std::string& chain) {
  const auto file = [&](std::string_view name) {
    return referenced_path(folder, std::string(name)).string();
  };
  const auto is_file = [&](std::string_view name) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file(name), ignored);
  };
  std::string found;
  for (const std::string_view link : chain_links(chain, is_file)) {
    if (!found.empty()) found += '+';
    found += link.find_first_of("./") == std::string_view::npos ? std::string(link) : file(link);
  }
  return found;
}

void apply_timeline_key(const std::string& key, const toml::node& node, TimelineOptions& timeline) {
  if (key == "frames") timeline.frames = value_of<int64_t>(node, "a whole number");
  if (key == "fps") timeline.fps = value_of<double>(node, "a number");
  if (key == "size") timeline.size = parse_size(pair_text(node, "x", R"("320x180" or [320, 180])"));
  if (key == "msaa") timeline.samples = value_of<int>(node, "1, 2, 4, 8 or 16");
  if (key == "jitter") timeline.jitter = value_of<bool>(node, "true or false");
  if (key == "render_scale") timeline.render_scale = value_of<double>(node, "a number");
  if (key == "up") timeline.up = is_second_of(node, "y", "z") ? UpAxis::z : UpAxis::y;
}

void apply_key(const std::string& key, const toml::node& node, const std::filesystem::path& folder,
               JobOptions& job) {
  const auto file = [&] { return referenced_path(folder, text_of(node)).string(); };
  if (key == "scene") {
    const bool is_generated = std::ranges::contains(generated_scene_names(), text_of(node));
    job.scene = is_generated ? text_of(node) : file();
  } else if (key == "path") {
    job.path = file();
  } else if (key == "recipe") {
    job.recipes = {recipe_in(folder, text_of(node))};
  } else if (key == "set") {
    for (const std::string& assignment : texts_of(node, R"(a list such as ["mip.fit=4"])")) {
      job.overrides.push_back(override_in(folder, assignment));
    }
  } else if (key == "roles") {
    job.roles = texts_of(node, R"(a list such as ["occluder=wall_*"])");
  } else if (key == "unit") {
    job.unit = is_second_of(node, "object", "cluster") ? Unit::cluster : Unit::object;
  } else if (key == "range") {
    const auto [first, last] = parse_range(pair_text(node, "..", R"("10..20" or [10, 20])"));
    job.range = {first, last};
  } else if (std::ranges::contains(kKeys, key)) {
    apply_timeline_key(key, node, job.timeline);
  } else {
    throw InputError("a case has no such key; did you mean '{}'?", nearest_name(key, kKeys));
  }
}

JobOptions job_in(const std::filesystem::path& file) {
  std::error_code shown_below;
  if (const uintmax_t size = std::filesystem::file_size(file, shown_below); !shown_below) {
    kCaseSizeLimit.check(size);
  }
  toml::table table;
  try {
    table = toml::parse(read_scene_bytes(file));
  } catch (const toml::parse_error& error) {
    throw InputError("line {}: {}", error.source().begin.line, error.description());
  }
  if (table.contains("format") && table["format"].value<int64_t>() != kCaseFormat) {
    throw InputError("this cullcheck reads cases of format {} only", kCaseFormat);
  }
  JobOptions job;
  std::set<std::string> seen;
  for (const auto& entry : table) {
    const std::string key = plain_name(entry.first.str());
    naming_errors([&] { return fmt::format("line {}: {}", entry.second.source().begin.line, key); },
                  [&] {
                    if (!seen.insert(key).second) throw InputError("it is set twice");
                    apply_key(key, entry.second, file.parent_path(), job);
                  });
  }
  if (job.scene.empty()) throw InputError("a case needs a scene");
  if (job.timeline.frames && job.timeline.fps) throw InputError("give frames or fps, not both");
  return job;
}

}  // namespace
}  // namespace golden_cases

GoldenCase read_golden_case(const std::filesystem::path& file) {
  return {file.stem().string(), file,
          naming_errors([&] { return file.string(); }, [&] { return golden_cases::job_in(file); })};
}

}  // namespace cull
