#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "libcull/analysis/baseline/baseline.h"
#include "libcull/io/stored_json.h"

namespace cull {
namespace {

FalseCause stored_cause(JsonField field) {
  for (size_t index = 0; index < kFalseCauses; ++index) {
    const auto cause = static_cast<FalseCause>(index);
    if (name_of(cause) == field.text()) return cause;
  }
  field.fail("'{}' is no cause of a false cull", field.text());
}

TimeRange stored_times(JsonField field) {
  const Eigen::Vector2d times = field.numbers<2>({0, 0});
  if (times[0] > times[1]) field.fail("it ends before it starts");
  return {times[0], times[1]};
}

BaselineEntry stored_entry(JsonField field) {
  BaselineEntry entry{.recipe = std::string(field.required("recipe").text()),
                      .view = std::string(field["view"].text()),
                      .object = {std::string(field.required("object").text())},
                      .cause = stored_cause(field.required("cause")),
                      .time = stored_times(field.required("time")),
                      .pixels = field.required("pixels").count()};
  if (const JsonField at = field["at"]) {
    const Eigen::Vector3d centre = at.numbers<3>({0, 0, 0});
    entry.object.at = {centre.x(), centre.y(), centre.z()};
  }
  const Eigen::Vector2d gaps = field["gaps"].numbers<2>({0, 0});
  entry.gaps = {gaps[0], gaps[1]};
  if (const JsonField frames = field["frames"]) {
    entry.frames = {static_cast<int64_t>(frames.at(0).count()),
                    static_cast<int64_t>(frames.at(1).count())};
  }
  if (const JsonField total = field["total_pixels"]) entry.total_pixels = total.count();
  return entry;
}

int stored_side(JsonField field) {
  field.blame([&] { kViewportSideLimit.check(field.count()); });
  return static_cast<int>(field.count());
}

std::string json_string(const std::string& text) {
  return nlohmann::json(valid_utf8(text)).dump();
}

}  // namespace

Baseline read_baseline(const std::filesystem::path& path) {
  Baseline baseline;
  read_stored_json(path, "baseline", Baseline::kFormat, [&](JsonField root) {
    const JsonField accepted = root["accepted"];
    if (!accepted) throw InputError("this is no baseline; --write-baseline makes one");
    Baseline::kEntryLimit.check(accepted.size());
    const JsonField size = root.required("size");
    baseline.size = {stored_side(size.at(0)), stored_side(size.at(1))};
    if (root["msaa"]) baseline.msaa = stored_side(root["msaa"]);
    baseline.frames = static_cast<int64_t>(root["frames"].count());
    for (const JsonField entry : accepted.items()) baseline.entries.push_back(stored_entry(entry));
  });
  return baseline;
}

std::string entry_text(const BaselineEntry& entry) {
  std::string text = fmt::format(R"({{"recipe": {})", json_string(entry.recipe));
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format(R"(, "{}": {})", key, value);
  };
  if (!entry.view.empty()) add("view", json_string(entry.view));
  add("object", json_string(entry.object.name));
  if (entry.object.at) add("at", *entry.object.at);
  add("cause", json_string(std::string(name_of(entry.cause))));
  add("time", std::array{entry.time.from, entry.time.to});
  add("pixels", entry.pixels);
  if (entry.total_pixels) add("total_pixels", *entry.total_pixels);
  if (entry.frames) add("frames", std::array{entry.frames->first, entry.frames->last});
  add("gaps", entry.gaps);
  return text + '}';
}

std::string baseline_text(const Baseline& baseline) {
  const std::vector<BaselineEntry>& entries = baseline.entries;
  std::string text = fmt::format(
      "{{\n  \"format\": {},\n  \"size\": [{}, {}],\n  \"msaa\": {},\n  \"frames\": {},\n"
      "  \"accepted\": [",
      Baseline::kFormat, baseline.size.width, baseline.size.height, baseline.msaa, baseline.frames);
  for (size_t index = 0; index < entries.size(); ++index) {
    text += (index == 0 ? "\n    " : ",\n    ") + entry_text(entries[index]);
  }
  text += "\n  ]\n}\n";
  kStoredJsonLimit.check(text.size());
  return text;
}

}  // namespace cull
