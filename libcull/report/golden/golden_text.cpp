#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "libcull/analysis/standing.h"
#include "libcull/report/golden/golden_mismatch.h"
#include "libcull/report/golden/golden_report.h"
#include "libcull/report/json_text.h"
#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::string layer_size_text(const SnapshotLayer& layer) {
  if (layer.words.empty()) return "absent";
  if (layer.kind == LayerKind::verdicts) return "for " + counted(layer.width, "item");
  return fmt::format("{}x{}{}", layer.width, layer.height,
                     layer.samples > 1 ? fmt::format(" with {} samples", layer.samples) : "");
}

std::string layer_word_text(const SnapshotLayer& layer, uint32_t place) {
  const uint32_t word = layer.words[place];
  if (layer.kind == LayerKind::verdicts) return std::string(name_of(Verdict(word % 4)));
  if (layer.kind == LayerKind::ids) return word == raster::kNoId ? "sky" : std::to_string(word);
  // Nearness is a value's bits, inverted where farther is larger.
  return fmt::format("{}", std::bit_cast<float>(word >> 31 != 0 ? ~word : word));
}

std::string layer_place_text(const Scene& scene, const SnapshotLayer& layer, uint32_t place) {
  if (layer.kind == LayerKind::verdicts) return item_text(scene, Items(scene), place);
  const uint32_t row = place / layer.width;
  return fmt::format("at {},{}{}", place % layer.width, row % layer.height,
                     layer.samples > 1 ? fmt::format(" sample {}", row / layer.height) : "");
}

}  // namespace

std::string_view name_of(GoldenStatus status) {
  constexpr std::string_view kNames[] = {"same",    "differs", "missing", "stale",
                                         "created", "updated", "removed"};
  return kNames[static_cast<int>(status)];
}

std::string mismatch_place(const GoldenMismatch& mismatch) {
  return fmt::format("frame {}{}", mismatch.frame,
                     mismatch.view.empty() ? "" : ", view '" + shortened(mismatch.view) + "'");
}

std::string change_text(const Scene& scene, const LayerChange& change) {
  const SnapshotLayer& actual = change.actual;
  std::string name(name_of(actual.kind));
  if (actual.kind == LayerKind::pyramid) name += fmt::format(" level {}", actual.level);
  if (change.places.empty()) {
    return fmt::format("{}: was {} and is {}", name, layer_size_text(change.expected),
                       layer_size_text(actual));
  }
  const uint32_t first = change.places.front();
  return fmt::format("{}: {} of {} changed; the first, {}, was {} and is {}", name,
                     grouped(change.places.size()), grouped(actual.words.size()),
                     layer_place_text(scene, actual, first),
                     layer_word_text(change.expected, first), layer_word_text(actual, first));
}

std::string golden_text(std::span<const GoldenReport> reports) {
  std::string text;
  for (const GoldenReport& report : reports) {
    text += fmt::format("{:9}{}\n", name_of(report.status), printable(report.name));
    const auto add_line = [&](const std::string& line) {
      text += fmt::format("{:11}{}\n", "", line);
    };
    std::ranges::for_each(report.details, add_line);
    const std::string golden = printable(report.golden.string());
    if (report.status == GoldenStatus::missing) add_line("there is no " + golden);
    if (report.status == GoldenStatus::stale) add_line(golden + " has no case");
    if (report.pictures.empty()) continue;
    add_line("pictures in " + printable(report.pictures.front().parent_path().string()));
  }
  const auto failures = std::ranges::count(reports, false, &GoldenReport::passes);
  if (failures > 0) {
    return text + fmt::format("\nFAIL: {} of {}. If that is intended, accept the change.\n",
                              grouped(failures), counted(reports.size(), "golden"));
  }
  const size_t changed =
      reports.size() - std::ranges::count(reports, GoldenStatus::same, &GoldenReport::status);
  return text + (changed == 0 ? fmt::format("\nPASS: {}\n", counted(reports.size(), "golden"))
                              : fmt::format("\n{} changed\n", counted(changed, "golden")));
}

std::string golden_json(std::span<const GoldenReport> reports) {
  Json cases = Json::array();
  for (const GoldenReport& report : reports) {
    cases.push_back({{"name", report.name},
                     {"status", name_of(report.status)},
                     {"golden", report.golden},
                     {"details", report.details},
                     {"pictures", report.pictures}});
  }
  return json_text({{"format", 1},
                    {"passed", std::ranges::all_of(reports, &GoldenReport::passes)},
                    {"cases", cases}});
}

}  // namespace cull
