#include <fmt/format.h>

#include "libcull/io/glb_writer.h"
#include "libcull/io/output_file.h"
#include "libcull/io/path_csv.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/report/json_text.h"
#include "libcull/report/proof_report.h"
#include "libcull/report/text.h"

namespace cull {
namespace {

constexpr std::string_view kCounterexampleScene = "scene.gltf";
constexpr std::string_view kCounterexamplePath = "path.csv";

Json finding_json(const Proof& proof, const ProofRequest& request, size_t index) {
  const Finding& finding = proof.findings[index];
  Json json{{"cause", name_of(finding.cause)},
            {"size", {finding.size.width, finding.size.height}},
            {"situation", finding.situation},
            {"lost_samples", finding.lost_samples},
            {"mend", finding.mend}};
  if (request.folder.empty()) return json;
  const std::filesystem::path folder = counterexample_folder(proof, request, index);
  json["scene"] = (folder / kCounterexampleScene).string();
  json["path"] = (folder / kCounterexamplePath).string();
  json["overrides"] = finding.counterexample.overrides;
  json["command"] = replay_command(proof, request, index);
  return json;
}

}  // namespace

std::filesystem::path counterexample_folder(const Proof& proof, const ProofRequest& request,
                                            size_t finding) {
  return finding == 0 ? request.folder : request.folder / name_of(proof.findings[finding].cause);
}

std::string replay_command(const Proof& proof, const ProofRequest& request, size_t finding) {
  const auto file_word = [](const std::string& file) {
    return shell_word(file.starts_with('-') ? "./" + file : file);
  };
  const std::filesystem::path folder = counterexample_folder(proof, request, finding);
  std::string command =
      fmt::format("{} run {} --path {} --recipe {}", shell_word(request.program),
                  file_word(folder / kCounterexampleScene), file_word(folder / kCounterexamplePath),
                  file_word(request.recipe));
  for (const auto* list : {&request.overrides, &proof.findings[finding].counterexample.overrides}) {
    for (const std::string& assignment : *list) command += " --set " + shell_word(assignment);
  }
  if (proof.options.samples != 1) command += fmt::format(" --msaa {}", proof.options.samples);
  if (!proof.options.device.empty())
    command += " --backend vulkan --device " + shell_word(proof.options.device);
  return command;
}

std::string proof_json(const Proof& proof, const ProofRequest& request) {
  const auto& [first, last] = proof.options.sizes;
  Json json{{"format", Proof::kFormat},
            {"recipe", proof.recipe.name},
            {"passed", proof.passes()},
            {"first_size", {first.width, first.height}},
            {"last_size", {last.width, last.height}},
            {"msaa", proof.options.samples},
            {"static", proof.options.is_static},
            {"seed", proof.options.seed},
            {"interval_classes", proof.interval_classes},
            {"hole_bounds", proof.hole_bounds},
            {"scenes", proof.scenes},
            {"objects", proof.objects},
            {"parts", Json::object()},
            {"notes", Json::object()},
            {"findings", Json::array()},
            {"mend", differences(proof.recipe, proof.mended_recipe)}};
  for (const ProofPart& part : proof.parts) {
    const std::string cause(name_of(part.cause));
    json["parts"][cause] = name_of(part.assurance);
    if (!part.note.empty()) json["notes"][cause] = part.note;
  }
  for (size_t index = 0; index < proof.findings.size(); ++index) {
    json["findings"].push_back(finding_json(proof, request, index));
  }
  return json_text(json);
}

void write_proof(const Proof& proof, const ProofRequest& request) {
  for (size_t index = 0; index < proof.findings.size(); ++index) {
    const Counterexample& counterexample = proof.findings[index].counterexample;
    const std::filesystem::path folder = counterexample_folder(proof, request, index);
    write_gltf(counterexample.scene, folder / kCounterexampleScene);
    write_path(counterexample.path, folder / kCounterexamplePath);
  }
  write_file(request.folder / "proof.json", proof_json(proof, request));
}

}  // namespace cull
