#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"

namespace cull::testing {

/// Rectangles that face an orthographic camera, placed in its pixels.
class FlatScene {
 public:
  explicit FlatScene(Size size = {64, 64}) {
    options.scene = "flat";
    options.timeline.size = size;
  }

  /// Right and bottom are not included. Returns the object's id.
  uint32_t add(std::string name, float left, float top, float right, float bottom, float distance) {
    const auto id = static_cast<uint32_t>(scene.objects.size());
    scene.meshes.push_back({.positions = {{left, -bottom, -distance},
                                          {right, -bottom, -distance},
                                          {right, -top, -distance},
                                          {left, -top, -distance}},
                            .triangles = {{0, 1, 2}, {0, 2, 3}}});
    scene.nodes.push_back({.name = std::move(name)});
    scene.objects.push_back({.node = id, .mesh = id});
    return id;
  }

  /// A frame for each shift of the camera to the right.
  [[nodiscard]] Track track(const std::vector<double>& shifts, std::string view = "") const {
    const Size& size = options.timeline.size;
    Track track{std::move(view)};
    for (const double shift : shifts) {
      const Eigen::Vector3d eye(size.width / 2.0 + shift, -size.height / 2.0, 0);
      track.shots.push_back(
          {.time = static_cast<double>(track.shots.size()),
           .eye = eye,
           .target = eye - Eigen::Vector3d::UnitZ(),
           .lens = {
               .orthographic = true, .ortho_height = 1.0 * size.height, .near = 1, .far = 101}});
    }
    return track;
  }

  [[nodiscard]] std::unique_ptr<Job> job() const {
    return std::make_unique<Job>(options, scene, path.empty() ? Path{track({0})} : path);
  }

  JobOptions options;
  Scene scene;
  Path path;  ///< Empty for one frame.
};

/// Two walls with a slit at x 20..23. `peeper` shows through it, at y 8..11; `hermit` is hidden.
/// One level too fine, the corners of the peeper's rectangle straddle the slit.
inline FlatScene slit_scene(std::vector<std::string> overrides = {}) {
  FlatScene flat;
  flat.add("wall", -32, 0, 20, 64, 10);
  flat.add("wall", 24, 0, 96, 64, 10);
  flat.add("peeper", 14, 8, 30, 12, 20);
  flat.add("hermit", 40, 40, 44, 44, 30);
  flat.options.overrides = std::move(overrides);
  return flat;
}

}  // namespace cull::testing
