#include "libcull/backend/backend.h"

#include "libcull/backend/proposer.h"

namespace cull {

Later<Verdicts> Workspace::verdicts_later(SetHandle set) {
  return at_hand(read_verdicts(set));
}

Later<std::vector<uint32_t>> Workspace::list_later(SetHandle set) {
  return at_hand(read_list(set));
}

Later<WorkCounts> Workspace::counts_later() {
  return at_hand(take_counts());
}

DepthRef Workspace::depth_later(DepthHandle depth) {
  return &read_depth(depth);
}

std::unique_ptr<Proposer> Backend::make_proposer() {
  return nullptr;
}

}  // namespace cull
