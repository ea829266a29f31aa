#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datasets/faults/props.h"
#include "datasets/faults/shapes.h"
#include "libcull/analysis/causes/cause.h"
#include "libcull/scene/timeline_options.h"

namespace cull::proving {

/// An object, and the parts of the wall that are there for its sake.
struct Probe {
  struct Backdrop {
    faults::PixelBox pixels;
    double distance;
  };

  faults::Prop prop;
  std::optional<faults::PixelBox> hole;
  std::optional<Backdrop> backdrop;
};

/// A small scene that can be taken apart. Its wall and backdrops are a single object, so that any
/// rule that picks occluders by size picks them.
struct Experiment {
  /// The first shot's, in which pixels are stated.
  [[nodiscard]] View view() const;

  std::string situation;
  std::vector<Shot> shots;  ///< From faults::kActionStart on. With only one, nothing moves.
  int samples = 1;
  std::optional<double> wall_distance;
  std::vector<Probe> probes;
  bool settles = true;  ///< Whether the first shot is held until the recipe's history is steady.
};

/// The probes are the scene's first nodes.
Scene scene_for(const Experiment& experiment, const Recipe& recipe);
Path path_for(const Experiment& experiment, const Recipe& recipe);

/// An object that the judge found falsely culled.
struct Loss {
  FalseCause cause;
  int64_t frame;
  uint32_t node;
  uint64_t samples;
};

/// Plays the experiment. Frames in which the recipe culls something go before the judge.
std::vector<Loss> losses_in(const Experiment& experiment, const Recipe& recipe);
std::optional<Loss> first_loss_to(FalseCause cause, const Experiment& experiment,
                                  const Recipe& recipe);

/// Takes probes and frames away for as long as something is lost to the same cause.
void shrink(Experiment& experiment, Loss& loss, const Recipe& recipe);

}  // namespace cull::proving
