#include "tools/bench/player.h"

#include <algorithm>
#include <array>

#include "libcull/analysis/tally.h"
#include "libcull/methods/recipe/recipe_file.h"

namespace cull::bench {
namespace {

class Player {
 public:
  Player(const Job& job, const std::vector<Recipe>& recipes, const Entrant& entrant)
      : timeline_(&job.timeline()),
        extent_(entrant.extent),
        backend_(entrant.backend == BackendKind::cpu ? make_cpu_backend() : make_vulkan_backend()),
        replay_(job.scene(), recipes, *backend_, raster::Ids::none, {.truth = entrant.truth}),
        tally_(recipes) {}

  void play(size_t frame) {
    const Moment moment = timeline_->at(static_cast<int64_t>(frame));
    if (extent_ == Extent::culling) {
      replay_.warm_up(moment, played_++);
    } else {
      replay_.judge(moment, played_++, std::array<Observer*, 1>{&tally_});
    }
  }

 private:
  const Timeline* timeline_;
  Extent extent_;
  std::unique_ptr<Backend> backend_;
  Replay replay_;
  Tally tally_;
  int64_t played_ = 0;
};

}  // namespace

Contender player_of(const Job& job, const Entrant& entrant) {
  std::vector<Recipe> recipes(entrant.recipes.size());
  std::ranges::transform(entrant.recipes, recipes.begin(),
                         [](const std::string& recipe) { return load_recipe(recipe); });
  return [player = std::make_shared<Player>(job, recipes, entrant)](size_t frame) {
    player->play(frame);
  };
}

}  // namespace cull::bench
