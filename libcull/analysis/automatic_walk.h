#pragma once

#include "libcull/scene/path.h"
#include "libcull/scene/scene.h"
#include "libcull/scene/timeline_options.h"

namespace cull {

/// A path of a few dozen rows for a scene that has no camera, always the same for the same scene.
/// It takes short strolls at eye height where much is seen and much is hidden, and circles a scene
/// that has too few such places. It stays out of geometry, between rows too, and its times span
/// the scene's animation. Throws InputError if the scene has nothing to look at.
Path automatic_walk(const Scene& scene, UpAxis up);

}  // namespace cull
