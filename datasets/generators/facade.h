#pragma once

#include <array>

#include "datasets/generators/solids.h"

namespace cull::generators {

/// The length of wall that holds one window, in metres.
inline constexpr float kBayWidth = 3;

struct Window {
  float width = 1.3;
  float sill_height = 0.9;
  float wall_above = 0.5;
  float recess = 0.25;
  bool has_sill = false;
  bool has_hood = false;
  bool has_mullion = false;
};

/// A stack of like storeys on a rectangular plan.
struct Storeys {
  float base_height = 0;
  int bays_wide = 1;  ///< Along X.
  int bays_deep = 1;
  int count = 1;
  float storey_height = 3;
  /// Which of the +Z, +X, -Z and -X walls have windows. The others are party walls.
  std::array<bool, 4> glazed{true, true, true, true};
  Window window;
  int balcony_every = 0;  ///< In bays, along the +Z wall; 0 for none.
  bool has_awnings = false;

  [[nodiscard]] float width() const { return kBayWidth * bays_wide; }
  [[nodiscard]] float depth() const { return kBayWidth * bays_deep; }
  [[nodiscard]] float top() const { return base_height + storey_height * count; }
};

/// Adds one solid about the Y axis with its windows sunk into it, and their trim.
void add_storeys(Mesh& mesh, const Storeys& storeys);

}  // namespace cull::generators
