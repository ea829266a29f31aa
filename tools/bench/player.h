#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"
#include "tools/bench/timing.h"

namespace cull::bench {

enum class Extent : uint8_t { culling, whole_frame };

struct Entrant {
  std::vector<std::string> recipes{"two-phase"};
  Extent extent = Extent::whole_frame;
  TruthKind truth = TruthKind::full;
  BackendKind backend = BackendKind::cpu;
};

/// Plays the job's walk round after round as one long run, as `cullcheck run` would. The job must
/// outlive it.
Contender player_of(const Job& job, const Entrant& entrant);

}  // namespace cull::bench
