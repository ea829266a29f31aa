#pragma once

#include <string>
#include <string_view>

#include "libcull/scene/timeline.h"

namespace cull {

/// 32 hexadecimal digits that tell contents apart. They guard against accidents, not forgery.
std::string digest_of(std::string_view bytes);
/// Of all that a scene holds but its walk and cameras, so it is the same whatever file the scene
/// came from.
std::string digest_of(const Scene& scene);
/// Of every frame's time and views.
std::string digest_of(const Timeline& timeline);

}  // namespace cull
