#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "libcull/methods/recipe/setting.h"
#include "libcull/report/explain_report.h"
#include "libcull/report/explain_words.h"
#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

/// Each a label and a line. A line that goes on from the one before has no label.
using Steps = std::vector<std::vector<std::string>>;

constexpr size_t kTexelsShown = 4;

std::string setting_of(const Recipe& recipe, std::string_view key) {
  return fmt::format("{}={}", key, find_setting(key).text(recipe));
}

std::string bound_text(const Recipe& recipe, const WorldBound& bound) {
  const Eigen::Vector3d& at = bound.centre;
  const Eigen::Vector3d& sizes = bound.sizes;
  return fmt::format(
      "{} at {:.7g}, {:.7g}, {:.7g}; {}", find_setting("bounds.shape").text(recipe), at.x(), at.y(),
      at.z(),
      recipe.bounds.shape >= BoundShape::sphere
          ? fmt::format("radius {:.4g}", sizes.x() / 2)
          : fmt::format("{:.4g} x {:.4g} x {:.4g}", sizes.x(), sizes.y(), sizes.z()));
}

void add_texels(const TestSteps& test, TexelUse use, const std::string& label,
                const std::string& remark, Steps& steps) {
  const TestSteps::Listing listing = test.list(use, kTexelsShown);
  if (listing.count == 0) {
    if (use == TexelUse::missed) steps.push_back({label, "none"});
    return;
  }
  steps.push_back(
      {label, fmt::format("{} of level {}{}{}", counted(listing.count, "texel"), test.level(),
                          remark, listing.count > kTexelsShown ? "; the farthest:" : ":")});
  Steps rows;
  for (const Texel& texel : listing.farthest) {
    rows.push_back({fmt::format("{},{}", texel.x, texel.y), depth_text(texel.depth),
                    texel.hides ? "hides it" : "does not hide it"});
  }
  const std::string table = aligned_table(rows, "lll");
  for (size_t start = 0; start < table.size(); start = table.find('\n', start) + 1) {
    steps.push_back({"", table.substr(start, table.find('\n', start) - start)});
  }
}

void add_looks(const TestSteps& test, Steps& steps) {
  const Recipe& recipe = test.recipe;
  steps.push_back(
      {"level", fmt::format("{} of 0..{}, by {} {}; {}", test.trace.level, test.level_count - 1,
                            setting_of(recipe, "mip.rule"), setting_of(recipe, "mip.offset"),
                            setting_of(recipe, "footprint.kind"))});
  for (size_t i = 1; i < test.looks.size(); ++i) {
    const Look& before = test.looks[i - 1];
    steps.push_back(
        {"",
         fmt::format(
             "level {} kept it{}, so it was refined on level {}", before.level,
             before.farthest ? " (farthest " + distance_text(before.farthest->distance) + ")" : "",
             test.looks[i].level)});
  }
  const int texels = test.looks.back().texels;
  if (texels == 0) {
    steps.push_back({"read", fmt::format("nothing: it needs more than {}, which keeps it",
                                         setting_of(recipe, "footprint.budget"))});
    return;
  }
  if (test.descends()) {
    const char* end = texels >= recipe.footprint.budget ? "its budget was spent"
                                                        : "a texel of level 0 did not hide it";
    if (test.trace.verdict == kernels::kVerdictOccluded) end = "every branch hid it";
    steps.push_back({"descent", fmt::format("read {} from that level down; {}",
                                            counted(texels, "texel"), end)});
  }
  const bool is_blended =
      recipe.footprint.filter == kernels::kFilterBilinear && test.looks.size() == 1;
  add_texels(test, TexelUse::read, "read", is_blended ? ", blended bilinearly" : "", steps);
  add_texels(test, TexelUse::unknown, "maybe read", "", steps);
  add_texels(test, TexelUse::missed, "missed", " under the rectangle", steps);
}

std::string margin_text(const StoredDepth& item, const StoredDepth& farthest) {
  if (item.value == farthest.value) return "none: a tie";
  if (std::isinf(farthest.distance)) return "in front of the sky";
  if (std::isinf(item.distance)) return "behind everything";
  const double margin = item.distance - farthest.distance;
  return fmt::format("{:.4g} {} that", std::abs(margin), margin > 0 ? "behind" : "in front of");
}

void add_test(const Explanation& explanation, const TestSteps& test, Steps& steps) {
  const kernels::Trace& trace = test.trace;
  if (!explanation.ruling.is_by_test) {
    steps.push_back(
        {"", fmt::format("the recipe's last test, shown below, did not decide; it {} it",
                         trace.verdict == kernels::kVerdictDrawn ? "keeps" : "culls")});
  } else if (explanation.ruling.phase == Phase::late_result) {
    steps.push_back({"", "that test is redone below, with the bound as it is posed now"});
  }
  steps.push_back(
      {"rectangle",
       fmt::format("x {}..{}, y {}..{} ({}x{} pixels){}", trace.first_column, trace.last_column,
                   trace.first_row, trace.last_row, trace.last_column - trace.first_column + 1,
                   trace.last_row - trace.first_row + 1,
                   test.is_aligned ? "" : ", in an earlier frame's view")});
  add_looks(test, steps);
  steps.push_back({"its depth", fmt::format("{}, by {} {} {}", depth_text(test.item_depth()),
                                            setting_of(test.recipe, "depth.encoding"),
                                            setting_of(test.recipe, "bounds.depth"),
                                            setting_of(test.recipe, "decision.bias"))});
  if (const std::optional<StoredDepth>& farthest = test.looks.back().farthest) {
    steps.push_back({"farthest", depth_text(*farthest)});
    steps.push_back({"margin", margin_text(test.item_depth(), *farthest)});
  }
}

void add_covers(const std::string& label, const Scene& scene, const std::vector<Cover>& covers,
                const View& view, Steps& steps) {
  constexpr size_t kCoversShown = 3;
  for (size_t i = 0; i < std::min(covers.size(), kCoversShown); ++i) {
    steps.push_back(
        {i == 0 ? label : "", fmt::format("{}, {}", object_text(scene, covers[i].object),
                                          counted_samples(covers[i].samples, view))});
  }
  if (covers.size() > kCoversShown) {
    steps.push_back({"", fmt::format("and {} more", grouped(covers.size() - kCoversShown))});
  }
}

void add_truth(const Scene& scene, const Explanation& explanation, Steps& steps) {
  const Standing& standing = explanation.standing;
  const View& view = explanation.view;
  std::string truth = standing.in_frustum ? "hidden" : "hidden, and outside the frustum";
  if (const std::optional<SamplePlace>& witness = explanation.witness) {
    truth = fmt::format("visible at {}; witness pixel {},{}",
                        counted_samples(standing.pixels, view), witness->x, witness->y);
    if (view.samples > 1) truth += fmt::format(", sample {}", witness->sample);
  }
  steps.push_back({"truth", truth});
  if (!standing.is_visible()) add_covers("rays see", scene, explanation.covered_by, view, steps);
  const std::string cause = cause_text(explanation.recipe, standing);
  if (cause.empty()) return;
  steps.push_back({"cause", cause});
  if (explanation.test && explanation.test->culprit) {
    steps.push_back({"", culprit_text(*explanation.test->culprit)});
  }
  const std::vector<std::string> mend = mend_of(explanation.recipe, standing);
  if (!mend.empty()) steps.push_back({"mend", fmt::format("--set {}", fmt::join(mend, " --set "))});
}

std::string nearby_table(const Explanation& explanation) {
  Steps rows{
      {"frame"}, {"verdict"}, {explanation.view.samples > 1 ? "samples" : "pixels"}, {"lost"}};
  for (const NearbyFrame& nearby : explanation.nearby) {
    const Standing& standing = nearby.standing;
    rows[0].push_back(nearby.frame == explanation.frame ? fmt::format("[{}]", nearby.frame)
                                                        : std::to_string(nearby.frame));
    rows[1].emplace_back(nearby.is_present ? name_of(standing.verdict) : "absent");
    rows[2].push_back(grouped(standing.pixels));
    rows[3].push_back(standing.false_cause ? grouped(standing.lost_pixels) : "-");
  }
  return aligned_table(rows, "l" + std::string(explanation.nearby.size(), 'r'));
}

std::string one_explanation(const Job& job, const Items& items, const Explanation& explanation) {
  const Scene& scene = job.scene();
  Steps steps;
  for (const uint32_t other : explanation.also_at_pixel) {
    steps.push_back({"also there", item_text(scene, items, other)});
  }
  if (explanation.bound) {
    steps.push_back(
        {"bounds", fmt::format("{}; {}", bound_text(explanation.recipe, *explanation.bound),
                               counted(items.triangle_count(explanation.item), "triangle"))});
  }
  if (explanation.is_first_draw) steps.push_back({"draws", "among this frame's first draws"});
  if (explanation.is_second_draw) steps.push_back({"draws", "among this frame's second draws"});
  steps.push_back({"phase", fmt::format("{}: {}", explanation.phase_name(),
                                        printable(explanation.ruling.reason))});
  if (explanation.story) {
    for (const Story::Step& step : explanation.story->steps) {
      steps.push_back({printable(step.label), step_text(scene, step)});
    }
  }
  if (explanation.test) add_test(explanation, *explanation.test, steps);
  add_covers("hidden by", scene, explanation.occluders, explanation.view, steps);
  if (explanation.bound) add_truth(scene, explanation, steps);

  std::string word(judgement_word(explanation));
  for (char& letter : word) letter = static_cast<char>(std::toupper(letter));
  return fmt::format(
      "{}  {}\n  {}\n\n{}\n{}", word, headline(scene, items, explanation),
      setting_note(job.options(), explanation.recipe, explanation.view, explanation.frame),
      aligned_table(steps, "ll"), nearby_table(explanation));
}

}  // namespace

std::string explanation_text(const Job& job, std::span<const Explanation> explanations,
                             std::span<const std::filesystem::path> pictures) {
  const Items items(job.scene());
  std::string text;
  for (const Explanation& explanation : explanations) {
    text += one_explanation(job, items, explanation) + "\n";
  }
  for (const std::filesystem::path& picture : pictures) {
    text += fmt::format("Picture: {}\n", printable(picture.string()));
  }
  return text;
}

}  // namespace cull
