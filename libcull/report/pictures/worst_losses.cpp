#include "libcull/report/pictures/worst_losses.h"

#include <algorithm>

namespace cull::pictures {
namespace {

size_t pixels_of(const Loss& loss) {
  return loss.false_cull.lost.size();
}

}  // namespace

bool WorstLosses::could_be_listed(size_t pixels) const {
  return listed_.size() < most_ || pixels > pixels_of(listed_.back());
}

void WorstLosses::close(Loss& loss) {
  const auto place = std::ranges::upper_bound(listed_, pixels_of(loss), std::greater(), pixels_of);
  listed_.insert(place, std::move(loss));
  if (listed_.size() > most_) listed_.pop_back();
}

void WorstLosses::follow(const JudgedView& judged) {
  std::map<uint32_t, Loss>& open = open_[judged.frame.view.name];
  for (auto pop = open.begin(); pop != open.end();) {
    if (judged.judgement.false_cull_of(pop->first) != nullptr) {
      ++pop;
    } else {
      close(pop->second);
      pop = open.erase(pop);
    }
  }
  std::shared_ptr<const ItemSet> drawn;
  for (const FalseCull& false_cull : judged.judgement.false_culls) {
    if (!could_be_listed(false_cull.lost.size())) continue;
    Loss& worst = open[false_cull.item];
    if (false_cull.lost.size() <= pixels_of(worst)) continue;
    if (!drawn) drawn = std::make_shared<ItemSet>(judged.outcome.verdicts.drawn);
    worst = {judged.frame.frame, judged.view_index, false_cull, drawn};
  }
}

std::vector<Loss> WorstLosses::finish() {
  for (auto& [view, open] : open_) {
    for (auto& [item, loss] : open) close(loss);
  }
  open_.clear();
  return std::move(listed_);
}

}  // namespace cull::pictures
