#include <fmt/ranges.h>

#include "libcull/report/audit_report.h"
#include "libcull/report/explain_words.h"
#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

using audits::Exposure;

constexpr size_t kFindingsListed = 5;
constexpr std::string_view kWithoutMeshes =
    "A capture has no meshes, so this does not prove the object visible: its bound shows, and the "
    "depth gives no reason to cull it.";

std::string samples_text(const Audit& audit, uint64_t count) {
  return counted(count, audit.depth().samples() > 1 ? "sample" : "pixel");
}

std::string comparison_text(const Showing& showing) {
  return fmt::format("at pixel {},{} the bound is at distance {} and the depth at {}",
                     showing.witness.x, showing.witness.y, distance_text(showing.distance),
                     distance_text(showing.depth_distance));
}

std::string and_more(size_t count) {
  return count > kFindingsListed ? fmt::format("  and {} more\n", grouped(count - kFindingsListed))
                                 : "";
}

std::string names_text(const CapturedObjects& objects, const std::vector<uint32_t>& listed) {
  std::string text;
  for (size_t i = 0; i < std::min(listed.size(), kFindingsListed); ++i) {
    text += fmt::format("  {}\n", object_text(objects, listed[i]));
  }
  return text + and_more(listed.size());
}

std::string near_texels_text(const std::vector<audits::NearTexel>& texels) {
  std::string text;
  for (size_t i = 0; i < std::min(texels.size(), kFindingsListed); ++i) {
    const audits::NearTexel& texel = texels[i];
    text +=
        fmt::format("  level {}, texel {},{} holds {} (distance {}), but pixel {},{} is at {}\n",
                    texel.level, texel.x, texel.y, texel.value, distance_text(texel.distance),
                    texel.pixel_x, texel.pixel_y, distance_text(texel.pixel_distance));
  }
  return text + and_more(texels.size());
}

std::string hints_text(const std::vector<audits::Hint>& hints) {
  std::string text;
  for (const audits::Hint& hint : hints)
    text += fmt::format("\nCheck the conventions: {}.\n", hint.text);
  return text;
}

std::string unjustified_text(const Audit& audit, const AuditResult& result,
                             std::string_view program) {
  const Capture& capture = audit.capture();
  std::string command = fmt::format(
      "{} explain {}", shell_word(program),
      shell_word(capture.source.starts_with('-') ? "./" + capture.source : capture.source));
  if (audit.tolerance() != capture.tolerance.value_or(kDepthTolerance)) {
    command += fmt::format(" --tolerance {}", audit.tolerance());
  }
  std::string text = fmt::format("\nUnjustified culls. {}\n", kWithoutMeshes);
  for (size_t i = 0; i < std::min(result.worst.size(), kFindingsListed); ++i) {
    const Showing& showing = result.worst[i];
    text += fmt::format("  {} shows in {}; {}\n    {} --object '#{}'\n",
                        object_text(capture.objects, showing.object),
                        samples_text(audit, showing.samples), comparison_text(showing), command,
                        showing.object);
  }
  return text + and_more(result.unjustified.size());
}

std::string point_text(const Eigen::Vector3d& point) {
  return fmt::format("({:.7g})", fmt::join(point, ", "));
}

}  // namespace

std::string object_text(const CapturedObjects& objects, uint32_t object) {
  if (objects.names.empty() || objects.names[object].empty())
    return fmt::format("object {}", object);
  return fmt::format("object {} '{}'", object, shortened(objects.names[object]));
}

std::string audit_text(const Audit& audit, const AuditResult& result, std::string_view program) {
  const Capture& capture = audit.capture();
  const TextureArea viewport = capture.viewport();
  std::string text =
      fmt::format("{}  {}: {}, {} that could have been saved",
                  result.passes() ? "PASS" : (result.has_faults() ? "FAIL" : "IN DOUBT"),
                  printable(capture.source), counted(result.unjustified.size(), "unjustified cull"),
                  counted(result.missed.size(), "draw"));
  if (!capture.pyramid.levels.empty()) {
    text += fmt::format(", {} too near", counted(result.near_texels.size(), "pyramid texel"));
  }
  text += fmt::format(
      "\n  {}: {} in view, {} drawn, {} rightly occluded\n"
      "  {}x{} of {} {} depth, with a tolerance of {:g}% of the distance and the format's "
      "rounding\n",
      counted(capture.objects.bounds.size(), "object"), grouped(result.in_view),
      grouped(result.drawn), grouped(result.occluded), viewport.width, viewport.height,
      name_of(capture.conventions.depth.encoding), name_of(capture.samples.front().format),
      100 * result.tolerance);
  text += hints_text(result.hints);
  if (!result.unjustified.empty()) text += unjustified_text(audit, result, program);
  if (!result.near_texels.empty()) {
    text += "\nPyramid texels nearer than a pixel that they cover:\n" +
            near_texels_text(result.near_texels);
  }
  if (!result.marginal.empty()) {
    text +=
        "\nMarginal: culled on a tie with the depth, or at an edge. If the depth holds the object "
        "itself, it has culled itself.\n" +
        names_text(capture.objects, result.marginal);
  }
  if (!result.missed.empty()) {
    text += "\nDrawn, though the bound is hidden or out of view:\n" +
            names_text(capture.objects, result.missed);
  }
  return text;
}

std::string_view judgement_word(const BoundExplanation& story) {
  if (story.is_drawn) return story.exposure <= Exposure::hidden ? "missed" : "correct";
  if (story.exposure == Exposure::tied) return "marginal";
  return story.is_unjustified() ? "unjustified" : "correct";
}

std::string headline(const Audit& audit, const BoundExplanation& story) {
  constexpr std::string_view kStates[] = {"is out of view", "is hidden", "ties with the depth",
                                          "shows"};
  return fmt::format(
      "{} was {}, and its bound {}", object_text(audit.capture().objects, story.object),
      story.is_drawn ? "drawn" : "culled", kStates[static_cast<int>(story.exposure)]);
}

std::string bound_text(const Audit& audit, const BoundExplanation& story,
                       const std::filesystem::path& picture) {
  const CapturedObjects& objects = audit.capture().objects;
  const CapturedBound& bound = objects.bounds[story.object];
  std::vector<std::vector<std::string>> steps;
  steps.push_back({"bound", bound.is_sphere
                                ? fmt::format("a sphere of radius {:.7g} at {}",
                                              bound.half_sizes.x(), point_text(bound.centre))
                                : fmt::format("a box from {} to {}",
                                              point_text(bound.centre - bound.half_sizes),
                                              point_text(bound.centre + bound.half_sizes))});
  if (const CapturedTransform* transform = objects.transform_of(story.object)) {
    steps.push_back(
        {"placed", "with its centre at " + point_text(*transform * bound.centre.homogeneous())});
  }
  steps.push_back({"covers", samples_text(audit, story.covered)});
  if (story.covered > 0) {
    steps.back().back() += fmt::format(", in columns {}..{} and rows {}..{}", story.rect.left,
                                       story.rect.right, story.rect.top, story.rect.bottom);
    steps.push_back({"shows", fmt::format("in {}, by more than {:g}% of the distance",
                                          grouped(story.showing), 100 * audit.tolerance())});
  }
  if (story.closest) steps.push_back({"depth", comparison_text(*story.closest)});

  std::string text = fmt::format("{}: {}\n\n{}", judgement_word(story), headline(audit, story),
                                 aligned_table(steps, "ll"));
  if (!story.near_texels.empty()) {
    text += "\nPyramid texels that are too near within its rectangle:\n" +
            near_texels_text(story.near_texels);
  }
  if (story.is_unjustified()) text += fmt::format("\n{}\n", kWithoutMeshes);
  text += hints_text(story.hints);
  if (!picture.empty()) text += fmt::format("\nThe picture is {}\n", printable(picture.string()));
  return text;
}

}  // namespace cull
