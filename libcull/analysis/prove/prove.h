#pragma once

#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/causes/cause.h"
#include "libcull/analysis/prove/size_range.h"
#include "libcull/scene/scene.h"

namespace cull {

class Observer;

struct ProofOptions {
  SizeRange sizes;
  int samples = 1;
  bool is_static = false;  ///< Leaves out motion, for recipes that are late by design.
  uint32_t seed = 1;
  bool shrinks = false;  ///< Whether counterexamples are cut down to what they need.
  std::string device;    ///< For a recipe's shaders: an index, or part of a name.
};

/// A scene in which the judge sees a false cull. The path states its own viewport.
struct Counterexample {
  Scene scene;
  Path path;
  /// Mends of other causes, without which this one may not show.
  std::vector<std::string> overrides;
};

struct Finding {
  FalseCause cause;
  Size size;
  std::string situation;          ///< What the scene holds, as a clause.
  uint64_t lost_samples;          ///< Of the object that is culled.
  std::vector<std::string> mend;  ///< Overrides. Empty if no setting helps.
  Counterexample counterexample;
};

enum class Assurance : uint8_t {
  proved,    ///< Every case was checked.
  searched,  ///< No case that was tried fails.
  skipped,
  failed,
};

std::string_view name_of(Assurance assurance);

/// What is known of one stage of culling, named by the cause that its errors would have.
struct ProofPart {
  FalseCause cause;
  Assurance assurance;
  std::string_view note;  ///< Why it is no better known than that; often empty.
};

struct Proof {
  static constexpr int kFormat = 1;

  Recipe recipe;
  ProofOptions options;
  /// In the order of causes. They describe the recipe with the findings' mends applied.
  std::vector<ProofPart> parts;
  std::vector<Finding> findings;  ///< One a cause, in the order found.
  Recipe mended_recipe;
  uint64_t interval_classes = 0;  ///< Checked exhaustively.
  uint64_t hole_bounds = 0;       ///< Tried on a shader instead, behind walls with a single hole.
  uint64_t scenes = 0;            ///< Searched, with this many objects in all.
  uint64_t objects = 0;

  [[nodiscard]] bool passes() const { return findings.empty(); }
};

/// The result does not depend on the number of threads. Throws InputError for unusable options.
/// Observers get only `on_frame`, for steps whose total is an estimate.
Proof prove(const Recipe& recipe, const ProofOptions& options,
            std::span<Observer* const> observers = {});

}  // namespace cull
