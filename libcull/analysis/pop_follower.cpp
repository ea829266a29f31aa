#include "libcull/analysis/pop_follower.h"

#include <utility>

namespace cull {
namespace {

std::pair<bool, uint64_t> gravity(Acceptance acceptance, uint64_t pixels) {
  return {acceptance != Acceptance::accepted, pixels};
}

std::pair<bool, uint64_t> gravity_of(const Pop& pop) {
  return gravity(pop.acceptance, pop.worst.pixels);
}

}  // namespace

Sighting sighting_of(const JudgedView& judged, uint32_t item, uint64_t pixels) {
  const FrameView& frame = judged.frame;
  const uint32_t object = frame.items.object_of(item);
  return {frame.frame,
          frame.view.name,
          object,
          frame.items.cluster_of(item),
          frame.scene().name_of(object),
          pixels};
}

void PopFollower::follow(const JudgedView& judged, std::span<const Allowance> allowances,
                         RecipeResult& result) {
  std::map<uint32_t, OpenPop>& open = open_[judged.frame.view.name];
  for (auto pop = open.begin(); pop != open.end();) {
    if (judged.judgement.false_cull_of(pop->first) != nullptr) {
      ++pop;
    } else {
      close(pop->second, result);
      pop = open.erase(pop);
    }
  }
  const auto could_be_pictured = [&](const Pop& pop) {
    return pictured_ > 0 && (result.worst_pops.size() < pictured_ ||
                             gravity_of(pop) > gravity_of(result.worst_pops[pictured_ - 1]));
  };
  std::shared_ptr<const ItemSet> drawn;
  for (size_t index = 0; index < allowances.size(); ++index) {
    const FalseCull& false_cull = judged.judgement.false_culls[index];
    const auto [acceptance, entry] = allowances[index];
    const uint64_t pixels = false_cull.lost.size();
    if (acceptance == Acceptance::accepted) ++result.accepted_false_culls;
    result.largest_pop = std::max(result.largest_pop, pixels);

    auto& [pop, entries] = open[false_cull.item];
    if (entry) entries[false_cull.cause] = *entry;
    if (pop.frames++ == 0) {
      pop.first_frame = judged.frame.frame;
    } else if (gravity(acceptance, pixels) <= gravity_of(pop)) {
      continue;
    }
    pop.worst = sighting_of(judged, false_cull.item, pixels);
    pop.witness = false_cull.witness();
    pop.cause = false_cull.cause;
    pop.acceptance = acceptance;
    pop.entry = entry;
    if (!could_be_pictured(pop)) continue;
    if (!drawn) drawn = std::make_shared<ItemSet>(judged.outcome.verdicts.drawn);
    pop.loss = std::make_shared<Loss>(Loss{judged.view_index, false_cull, drawn});
  }
}

void PopFollower::close(OpenPop& open, RecipeResult& result) const {
  Pop& pop = open.pop;
  if (const auto covered = open.entries.find(pop.cause);
      pop.acceptance == Acceptance::novel && covered != open.entries.end()) {
    pop.acceptance = Acceptance::longer;
    pop.entry = covered->second;
  }
  ++result.pop_count;
  ++result.pops_by_acceptance[static_cast<size_t>(pop.acceptance)];
  result.longest_pop = std::max(result.longest_pop, pop.frames);
  keep_largest(result.worst_pops, pop, gravity_of);
  for (size_t rank = pictured_; rank < result.worst_pops.size(); ++rank) {
    result.worst_pops[rank].loss.reset();
  }
}

void PopFollower::finish(RecipeResult& result) {
  for (auto& [view, open] : std::exchange(open_, {})) {
    for (auto& [item, pop] : open) close(pop, result);
  }
}

}  // namespace cull
