#include <utility>

#include "libcull/analysis/prove/prove.h"
#include "libcull/analysis/sweep/sweep_tasks.h"
#include "libcull/analysis/tasks/task.h"

namespace cull {

std::string proof_task(const Recipe& recipe, const ProofSite& site, const std::string& device) {
  return write_task("prove", {{"recipe", share_recipe(recipe)},
                              {"width", site.width},
                              {"height", site.height},
                              {"samples", site.samples},
                              {"device", recipe.shader ? device : ""}});
}

std::string run_proof_task(const nlohmann::json& body, std::span<Observer* const> observers) {
  const Size size{body.at("width"), body.at("height")};
  Recipe recipe = shared_recipe(body.at("recipe"));
  std::vector<std::string> gaps;
  if (!std::exchange(recipe.pvs.file, "").empty()) {
    gaps.emplace_back("pvs.file skipped: it fits only its scene, so sets were baked anew");
  }
  const Proof proof = prove(recipe,
                            {.sizes = {size, size},
                             .samples = body.at("samples"),
                             .is_static = true,
                             .device = body.at("device")},
                            observers);
  std::vector<std::string> failures;
  failures.reserve(proof.findings.size());
  for (const Finding& finding : proof.findings) failures.emplace_back(name_of(finding.cause));
  for (const ProofPart& part : proof.parts) {
    if (part.note.empty() || part.assurance == Assurance::failed) continue;
    gaps.push_back(
        fmt::format("{} {}: {}", name_of(part.cause), name_of(part.assurance), part.note));
  }
  return pack_message({{"failures", failures}, {"gaps", gaps}});
}

void read_proof(std::string_view answer, SweepEntry& entry) {
  const nlohmann::json proof = unpack_message(answer);
  entry.proof_failures.merge(proof.at("failures").get<std::set<std::string>>());
  entry.proof_gaps.merge(proof.at("gaps").get<std::set<std::string>>());
}

}  // namespace cull
