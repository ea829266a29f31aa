#pragma once

#include "libcull/backend/vulkan/dispatch.h"

namespace cull::peers {

/// The same test with the same inputs, writing only a list of ids, with an atomic for each.
vulkan::Dispatch with_an_atomic_an_item(vulkan::Dispatch test, uint32_t item_count);

}  // namespace cull::peers
