#pragma once

#include "libcull/methods/account.h"
#include "libcull/methods/portals/openings.h"
#include "libcull/methods/portals/portal_walk.h"

namespace cull::portals {

/// The route by which an item's cell was reached, or what stood in the way.
Story tell_route(uint32_t item, const FrameView& frame, const CellGraph& graph,
                 const PortalWalk& walk, std::span<const Opening> openings);

}  // namespace cull::portals
