#pragma once

#include <array>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// What files and `--role` call a part of a marker.
struct MarkerKey {
  const char* key;
  bool Marker::* part;
};

inline constexpr std::array kMarkerKeys{
    MarkerKey{"cell", &Marker::cell}, MarkerKey{"portal", &Marker::portal},
    MarkerKey{"one_way", &Marker::one_way}, MarkerKey{"closed", &Marker::closed}};

/// Moves the objects of marked nodes to `marker_shapes`, which renumbers the objects after them.
/// Call it whenever markers have been set.
void set_marker_shapes_aside(Scene& scene);

/// The objects and the marker shapes together, as a file lists them.
std::vector<Object> objects_with_marker_shapes(const Scene& scene);

}  // namespace cull
