#include "libcull/methods/chain/chain_culler.h"

#include <algorithm>
#include <optional>

#include "libcull/methods/account.h"
#include "libcull/methods/recipe/chain.h"

namespace cull {
namespace {

class ChainCuller final : public Culler, public Account {
 public:
  explicit ChainCuller(std::vector<std::unique_ptr<Culler>> cullers) {
    for (std::unique_ptr<Culler>& culler : cullers) links_.push_back({std::move(culler)});
  }

  void prepare(const FrameView& frame) override {
    for (Link& link : links_) link.culler->prepare(frame);
  }

  Outcome cull(const FrameView& frame) override {
    Verdicts all_drawn(frame.items.count());
    all_drawn.mark_drawn(ItemSet::all(frame.items.count()));
    Outcome so_far = Outcome::of(std::move(all_drawn));
    for (Link& link : links_) {
      link.offered = so_far.verdicts.drawn;
      Outcome next = link.culler->cull(link.in_hand.emplace(link.narrowed(frame)));
      link.account = next.account;
      add_earlier(so_far, next);
      so_far = std::move(next);
    }
    so_far.account = this;
    return so_far;
  }

  WorkCounts finish(const FrameView& frame) override {
    WorkCounts work;
    for (Link& link : links_) work += link.culler->finish(link.narrowed(frame));
    return work;
  }

  [[nodiscard]] bool answers_for(uint32_t item) const override {
    const Account* account = link_deciding(item).account;
    return account != nullptr && account->answers_for(item);
  }

  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override {
    return gather(items, hindsight, &Account::of_false_culls);
  }

  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override {
    return gather(items, hindsight, &Account::of_missed_culls);
  }

  Story story_of(uint32_t item, const FrameView& frame) override {
    const Link& link = link_deciding(item);
    return link.account->story_of(item, link.narrowed(frame));
  }

 private:
  struct Link {
    [[nodiscard]] FrameView narrowed(FrameView frame) const {
      frame.candidates = &offered;
      return frame;
    }

    std::unique_ptr<Culler> culler;
    ItemSet offered;
    Account* account = nullptr;
    std::optional<FrameView> in_hand;  ///< The account may point to it.
  };

  static void add_earlier(const Outcome& earlier, Outcome& next) {
    const ItemSet& offered = earlier.verdicts.drawn;
    next.verdicts.low = (next.verdicts.low & offered) | earlier.verdicts.low;
    next.verdicts.high = (next.verdicts.high & offered) | earlier.verdicts.high;
    next.verdicts.drawn &= offered;
    next.first_draws |= earlier.first_draws;
    next.second_draws |= earlier.second_draws;
    next.pyramid_bytes += earlier.pyramid_bytes;
    next.warnings.insert(next.warnings.end(), earlier.warnings.begin(), earlier.warnings.end());
    next.stand_ins.insert(next.stand_ins.end(), earlier.stand_ins.begin(), earlier.stand_ins.end());
    std::ranges::sort(next.stand_ins, {}, &raster::Draw::id);
  }

  [[nodiscard]] const Link& link_deciding(uint32_t item) const {
    return *std::find_if(links_.rbegin(), links_.rend(),
                         [&](const Link& link) { return link.offered.contains(item); });
  }

  template <class Cause>
  std::vector<Cause> gather(std::span<const uint32_t> items, Hindsight& hindsight,
                            std::vector<Cause> (Account::*ask)(std::span<const uint32_t>,
                                                               Hindsight&)) {
    std::vector<Cause> causes(items.size());
    for (const Link& link : links_) {
      std::vector<size_t> places;
      std::vector<uint32_t> own;
      for (size_t place = 0; place < items.size(); ++place) {
        if (&link_deciding(items[place]) != &link) continue;
        places.push_back(place);
        own.push_back(items[place]);
      }
      if (own.empty()) continue;
      const std::vector<Cause> told = (link.account->*ask)(own, hindsight);
      for (size_t i = 0; i < own.size(); ++i) causes[places[i]] = told[i];
    }
    return causes;
  }

  std::vector<Link> links_;
};

}  // namespace

std::unique_ptr<Culler> make_chain_culler(const Recipe& recipe, Backend& backend, raster::Ids ids) {
  std::vector<std::unique_ptr<Culler>> cullers;
  for (const Method method : methods_of(recipe)) {
    Recipe link = recipe;
    link.method = method;
    link.after.clear();
    if (method != recipe.method) link.output.capacity = 0;
    cullers.push_back(make_culler(link, backend, ids));
  }
  return std::make_unique<ChainCuller>(std::move(cullers));
}

}  // namespace cull
