#include "libcull/report/explain_words.h"

#include <fmt/format.h>

#include <cmath>

#include "libcull/methods/recipe/setting.h"
#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull {

std::string_view judgement_word(const Explanation& explanation) {
  const Standing& standing = explanation.standing;
  if (standing.false_cause) return "false cull";
  if (standing.missed_cause) return "missed cull";
  if (standing.is_marginal) return "marginal";
  const bool is_judged =
      standing.verdict != Verdict::dropped && explanation.ruling.phase != Phase::absent;
  return is_judged ? "correct" : "not judged";
}

std::string headline(const Scene& scene, const Items& items, const Explanation& explanation) {
  const Standing& standing = explanation.standing;
  const std::string item = item_text(scene, items, explanation.item);
  if (explanation.ruling.phase == Phase::absent) return item + " is not in this frame";
  const std::string verdict = fmt::format("{} is {}", item, name_of(standing.verdict));
  if (standing.false_cause) {
    return fmt::format("{} but visible: {} lost", verdict,
                       counted_samples(standing.lost_pixels, explanation.view));
  }
  if (standing.is_marginal) return verdict + "; rays see it only at an edge or a depth tie";
  const bool fits = standing.is_visible() == (standing.verdict == Verdict::drawn);
  return fmt::format("{} {} {}", verdict, fits ? "and" : "but",
                     standing.is_visible() ? "visible" : "hidden");
}

std::string distance_text(double distance, int digits) {
  return std::isinf(distance) ? "sky" : fmt::format("{:.{}g}", distance, digits);
}

std::string depth_text(const StoredDepth& depth) {
  const std::string distance = distance_text(depth.distance);
  return depth.value == depth.distance ? distance
                                       : fmt::format("{} (stored {})", distance, depth.value);
}

std::string texel_name(const Texel& texel) {
  return fmt::format("texel {},{} of level {}", texel.x, texel.y, texel.level);
}

std::string culprit_text(const Culprit& culprit) {
  const std::string holds =
      fmt::format("{} holds {}", texel_name(culprit.texel), depth_text(culprit.texel.depth));
  if (culprit.kind == Culprit::Kind::not_read) {
    return holds + " and would have kept it, but was not read";
  }
  if (culprit.kind == Culprit::Kind::blended) {
    return holds + " and would have kept it, but the filter did not read it unblended";
  }
  if (culprit.kind == Culprit::Kind::over_witness) return holds + " over the witness pixel";
  const std::string lost =
      fmt::format("{} but should hold {}", holds, depth_text(culprit.should_hold));
  if (!culprit.source) return lost + ", the farthest of its pixels";
  return fmt::format("{}: it {} {}", lost,
                     culprit.source_left_out ? "leaves out" : "did not keep the depth of",
                     texel_name(*culprit.source));
}

std::string step_text(const Scene& scene, const Story::Step& step) {
  return printable(step.text) + (step.object ? " " + object_text(scene, *step.object) : "");
}

std::string cause_text(const Recipe& recipe, const Standing& standing) {
  const auto text_of = [&](auto cause) {
    return fmt::format("{}: {}", name_of(cause), meaning_of(recipe, cause));
  };
  if (standing.false_cause) return text_of(*standing.false_cause);
  return standing.missed_cause ? text_of(*standing.missed_cause) : "";
}

std::vector<std::string> mend_of(const Recipe& recipe, const Standing& standing) {
  if (standing.false_cause) return differences(recipe, mended(recipe, *standing.false_cause));
  if (standing.missed_cause) return differences(recipe, mended(recipe, *standing.missed_cause));
  return {};
}

}  // namespace cull
