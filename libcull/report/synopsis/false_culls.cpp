#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/report/labels.h"
#include "libcull/report/synopsis/parts.h"
#include "libcull/report/text.h"

namespace cull::summing_up {
namespace {

std::string in_view(JsonField placed) {
  const std::string_view view = placed["view"].text();
  return view.empty() ? "" : fmt::format(", view '{}'", shortened(view));
}

/// How much a baseline's entry accepts, and when.
std::string extent_text(JsonField entry, std::string_view noun) {
  const Eigen::Vector2d time = entry["time"].numbers<2>({0, 0});
  const std::string most = counted(entry["pixels"].count(), noun);
  if (time[0] == time[1]) return fmt::format("{} at {} s", most, time[0]);
  const JsonField total = entry["total_pixels"];
  return fmt::format("up to {}{} from {} to {} s", most,
                     total ? fmt::format(", {} in all,", grouped(total.count())) : "", time[0],
                     time[1]);
}

EntryLines entry_lines(JsonField list, std::string_view noun) {
  std::vector<JsonField> entries = list.items();
  std::ranges::stable_sort(entries, std::greater(),
                           [](JsonField e) { return e["pixels"].count(); });
  entries.resize(std::min(entries.size(), RecipeResult::kMostListed));
  EntryLines lines{list.size()};
  for (const JsonField entry : entries) {
    const std::string_view name = entry["object"].text();
    std::string who = name.empty() ? "an unnamed object" : fmt::format("'{}'", shortened(name));
    if (entry["at"]) {
      const Eigen::Vector3d at = entry["at"].numbers<3>({0, 0, 0});
      who += fmt::format(" at {:g} {:g} {:g}", at.x(), at.y(), at.z());
    }
    lines.lines.push_back(fmt::format("{}{}: {} ({})", who, in_view(entry),
                                      extent_text(entry, noun), printable(entry["cause"].text())));
  }
  return lines;
}

PopLine pop_line(JsonField pop, std::string_view noun) {
  std::string standing = printable(pop["baseline"].text());
  const bool fails = standing != "accepted";
  if (fails && pop["entry"])
    standing += fmt::format(" than accepted ({})", extent_text(pop["entry"], noun));
  return {sighting_text(pop),
          counted(pop["pixels"].count(), noun) + " lost",
          printable(pop["cause"].text()),
          standing,
          printable(pop["explain"].text()),
          fails,
          pop["frame"].count(),
          pop["first_frame"].count(),
          pop["frames"].count()};
}

}  // namespace

std::string sighting_text(JsonField sighting) {
  std::string text = object_text(sighting["object"].count(), sighting["name"].text());
  if (sighting["cluster"]) text += fmt::format(", cluster {}", sighting["cluster"].count());
  return text + fmt::format(", frame {}{}", sighting["frame"].count(), in_view(sighting));
}

void add_false_culls(JsonField recipe, std::string_view noun, RecipeSynopsis& synopsis) {
  const JsonField pops = recipe["pops"];
  synopsis.pop_count = total_of(pops["count"]);
  synopsis.failing_pops = synopsis.pop_count - total_of(recipe["baseline"]["pops"]["accepted"]);
  synopsis.losses = fmt::format(
      "{} lost in {}, the longest {}", counted(total_of(recipe["false_cull_pixels"]), noun),
      counted(synopsis.pop_count, "pop"), counted(pops["longest_frames"].count(), "frame"));
  for (size_t index = 0; index < kFalseCauses; ++index) {
    const std::string_view cause = name_of(static_cast<FalseCause>(index));
    const std::string_view plain_meaning = meaning_of(static_cast<FalseCause>(index));
    if (const JsonField count = recipe["false_cull_causes"][cause]) {
      synopsis.false_causes.push_back(
          {std::string(cause), total_of(count),
           printable(recipe["false_cull_meanings"][cause].text(plain_meaning)),
           spaced(recipe["false_cull_mends"][cause])});
    }
  }
  for (const JsonField pop : pops["worst"].items()) synopsis.pops.push_back(pop_line(pop, noun));
}

void add_baseline(JsonField baseline, std::string_view noun, RecipeSynopsis& synopsis) {
  synopsis.accepted = entry_lines(baseline["accepted"], noun);
  synopsis.mended = entry_lines(baseline["mended"], noun);
  std::vector<std::string> parts;
  for (const std::string_view kind : {"new", "larger", "longer", "accepted"}) {
    const uint64_t count = total_of(baseline["pops"][kind]);
    if (count > 0) parts.push_back(counted(count, fmt::format("{} pop", kind)));
  }
  if (synopsis.mended.count > 0) parts.push_back(grouped(synopsis.mended.count) + " mended");
  if (const size_t unchecked = baseline["unchecked"].size(); unchecked > 0) {
    parts.push_back(grouped(unchecked) + " outside what was judged");
  }
  synopsis.baseline = fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace cull::summing_up
