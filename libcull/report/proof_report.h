#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libcull/analysis/prove/prove.h"

namespace cull {

/// How a proof was asked for, which the commands that replay its failures repeat.
struct ProofRequest {
  std::string program;
  std::string recipe = Recipe().name;  ///< A name or a file.
  std::vector<std::string> overrides;
  std::filesystem::path folder;  ///< Empty if nothing is written.
};

/// The folder itself for the first finding, and a subfolder named by its cause for each other.
std::filesystem::path counterexample_folder(const Proof& proof, const ProofRequest& request,
                                            size_t finding);

/// The `run` command that fails on a finding's files.
std::string replay_command(const Proof& proof, const ProofRequest& request, size_t finding);

/// Writes proof.json, and scene.gltf and path.csv for each finding.
void write_proof(const Proof& proof, const ProofRequest& request);

std::string proof_text(const Proof& proof, const ProofRequest& request);
std::string proof_json(const Proof& proof, const ProofRequest& request);

}  // namespace cull
