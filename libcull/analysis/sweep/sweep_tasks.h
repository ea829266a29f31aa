// The two kinds of task in a sweep: how each is written, run, and its answer read.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/sweep/batches.h"

namespace cull {

/// The items falsely culled in each view, ascending.
using LostByView = std::map<std::string, std::vector<uint32_t>>;

/// One recipe over one span of frames.
struct SpanScore {
  SweepScore score;
  LostByView
      lost_at_start;  ///< When each view was first and last judged, to join pops across spans.
  LostByView lost_at_end;
};

struct BatchScores {
  std::vector<SpanScore> scores;  ///< In the order of the batch's entries.
  std::vector<std::string> warnings;
};

/// `shared` is what `share_job` gave for the job.
std::string score_task(const Job& job, const nlohmann::json& shared, const SweepBatch& batch,
                       FrameRange span, std::span<const SweepEntry> entries);
std::string run_score_task(const nlohmann::json& body, std::span<Observer* const> observers);
BatchScores read_scores(std::string_view answer);
/// Adds a span to the total, after those before it. `lost` starts empty with each scene.
void add_span(const SpanScore& span, SweepScore& total, LostByView& lost);

/// `device` runs the recipe's shaders, if it has any.
std::string proof_task(const Recipe& recipe, const ProofSite& site, const std::string& device);
std::string run_proof_task(const nlohmann::json& body, std::span<Observer* const> observers);
/// Adds to the entry's failures and gaps.
void read_proof(std::string_view answer, SweepEntry& entry);

}  // namespace cull
