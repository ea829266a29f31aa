// The settings of the methods `queries`, `rays` and `software`. Their declarations say what each
// means.
#pragma once

#include <cstdint>

namespace cull {

/// When questions are asked and how their answers count, for both `queries` and `rays`.
struct QuerySettings {
  int group_size = 1;
  int hide_after = 1;
  int interval = 1;
  int hidden_interval = 1;
  double stand_in = 0;
};

enum class RayAim : uint8_t { box, surface };

struct RaySettings {
  int count = 9;
  RayAim aim = RayAim::box;
  bool jitter = false;
};

struct SoftwareSettings {
  double min_area = 16;
  int retry = 8;
  int budget = 0;
};

}  // namespace cull
