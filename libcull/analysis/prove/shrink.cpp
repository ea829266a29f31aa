#include <algorithm>

#include "libcull/analysis/prove/experiment.h"

namespace cull::proving {

void shrink(Experiment& experiment, Loss& loss, const Recipe& recipe) {
  const auto adopt = [&](Experiment smaller) {
    const std::optional<Loss> again = first_loss_to(loss.cause, smaller, recipe);
    if (!again) return false;
    experiment = std::move(smaller);
    loss = *again;
    return true;
  };

  if (experiment.probes.size() > 1 && loss.node < experiment.probes.size()) {
    Experiment alone = experiment;
    alone.probes = {experiment.probes[loss.node]};
    adopt(std::move(alone));
  }
  // If the victim needs others, drop runs of probes, half as long in each round.
  for (size_t run = experiment.probes.size() / 2; run > 0; run /= 2) {
    for (size_t start = 0; start < experiment.probes.size() && run < experiment.probes.size();) {
      const size_t end = std::min(start + run, experiment.probes.size());
      const bool holds_victim = start <= loss.node && loss.node < end;
      Experiment without = experiment;
      without.probes.erase(without.probes.begin() + start, without.probes.begin() + end);
      if (holds_victim || !adopt(std::move(without))) start = end;
    }
  }
  if (experiment.settles && loss.frame > 0) {
    Experiment at_once = experiment;
    at_once.settles = false;
    adopt(std::move(at_once));
  }
}

}  // namespace cull::proving
