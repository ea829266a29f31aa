#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/methods/shader/shader_recipe.h"
#include "libcull/report/proof_report.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

std::string proof_heading(const Proof& proof) {
  const ProofOptions& options = proof.options;
  const auto& [first, last] = options.sizes;
  std::string text =
      fmt::format("{} at {}x{}", printable(proof.recipe.name), first.width, first.height);
  if (first != last) text += fmt::format(" to {}x{}", last.width, last.height);
  if (options.samples != 1) text += fmt::format(", {}x MSAA", options.samples);
  if (options.is_static) text += ", without motion";
  const ShaderRecipe* shader = proof.recipe.shader.get();
  if (shader != nullptr && !shader->unsupported_views.empty()) {
    text += fmt::format(", without these views: {}", printable(shader->unsupported_views));
  }
  const std::string lookups =
      shader != nullptr ? grouped(proof.hole_bounds) + " bounds tried over single holes"
                        : grouped(proof.interval_classes) + " classes of intervals checked";
  return text + fmt::format("\n{}; {} in {} searched, seed {}\n\n", lookups,
                            counted(proof.objects, "object"), counted(proof.scenes, "scene"),
                            options.seed);
}

std::string as_set_options(const std::vector<std::string>& overrides) {
  return fmt::format("--set {}", fmt::join(overrides, " --set "));
}

std::string finding_text(const Proof& proof, const ProofRequest& request, size_t index) {
  const Finding& finding = proof.findings[index];
  const char* const no_mend =
      proof.recipe.shader ? "in the shader; `explain` shows its decision" : "no setting helps";
  std::string text = fmt::format(
      "\n{}: {}\n  Scene:  {}\n  Lost:   {} at {}x{}\n  Mend:   {}\n", name_of(finding.cause),
      meaning_of(proof.recipe, finding.cause), finding.situation,
      counted(finding.lost_samples, proof.options.samples == 1 ? "pixel" : "sample"),
      finding.size.width, finding.size.height,
      finding.mend.empty() ? no_mend : as_set_options(finding.mend));
  if (request.folder.empty()) return text;
  return text + fmt::format("  Replay: {}\n", replay_command(proof, request, index));
}

}  // namespace

std::string proof_text(const Proof& proof, const ProofRequest& request) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(proof.parts.size());
  for (const ProofPart& part : proof.parts) {
    rows.push_back({std::string(name_of(part.cause)), std::string(name_of(part.assurance)),
                    std::string(part.note)});
  }
  std::string text = proof_heading(proof) + aligned_table(rows, "lll");
  if (proof.passes()) {
    return text + "\nPASS: no false cull. What is only searched may still fail in other scenes.\n";
  }
  for (size_t index = 0; index < proof.findings.size(); ++index) {
    text += finding_text(proof, request, index);
  }
  const bool is_mended = std::ranges::none_of(
      proof.findings, [](const Finding& finding) { return finding.mend.empty(); });
  text += fmt::format("\nFAIL: {} of false culls. {}\n", counted(proof.findings.size(), "cause"),
                      is_mended ? "The other parts were checked with the mends."
                                : "One fault can hide another, so prove it again once mended.");
  if (request.folder.empty())
    text += "With --out DIR, each is written as a scene that `run` fails on.\n";
  return text;
}

}  // namespace cull
