#pragma once

#include <string>
#include <string_view>

#include "libcull/scene/items.h"

namespace cull {

/// Printable, and cut to a length that suits a label.
std::string shortened(std::string_view name);

/// "object 12 'lamp'".
std::string object_text(const Scene& scene, uint32_t object);
/// The same, with the cluster if the object has several.
std::string item_text(const Scene& scene, const Items& items, uint32_t item);

}  // namespace cull
