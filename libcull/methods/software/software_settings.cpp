#include "libcull/methods/recipe/declare_setting.h"

namespace cull {

// clang-format off
std::vector<Setting> software_settings() {
  using namespace declare;
  return {
    number(CULL_SETTING(software.min_area), 0, kWide * kWide,
           "An item, or a connected surface of it, that covers fewer pixels is no occluder."),
    integer(CULL_SETTING(software.retry), 1, 1000,
            "Frames in which every part of the screen has its occluders chosen afresh. 1 keeps no "
            "history."),
    integer(CULL_SETTING(software.budget), 0, 1 << 30,
            "No more occluders are begun in a frame after this many triangles. 0 is no limit."),
  };
}
// clang-format on

}  // namespace cull
