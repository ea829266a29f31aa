#include "libcull/methods/recipe/declare_setting.h"

namespace cull {

std::vector<Setting> portals_settings() {
  using namespace declare;
  // clang-format off
  return {
    choice(CULL_SETTING(portals.routes), {{"all", PortalRoutes::all}, {"first", PortalRoutes::first}},
           "Follows every route to a cell, or marks it as visited after the first."),
    choice(CULL_SETTING(portals.window), {{"outline", PortalWindow::outline},
           {"rectangle", PortalWindow::rectangle}},
           "Narrows the frustum to a portal's outline, or to the rectangle around it on the screen."),
    choice(CULL_SETTING(portals.outside), {{"everything", PortalOutside::everything},
           {"cell", PortalOutside::cell}},
           "What is seen from outside every cell: everything, or the outside is one more cell, "
           "which suits buildings that are closed from without."),
    flag(CULL_SETTING(portals.test_bounds),
         "Tests each item against the narrowed frustum. Without this, a cell is drawn whole."),
    flag(CULL_SETTING(portals.closed), "Stops at portals that are marked closed or whose node is hidden."),
    flag(CULL_SETTING(portals.occluded),
         "Stops at a portal where one object in front of it, such as a door, hides all that shows of it."),
  };
  // clang-format on
}

}  // namespace cull
