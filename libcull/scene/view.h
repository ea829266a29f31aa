#pragma once

#include <Eigen/Geometry>
#include <limits>
#include <string>

namespace cull {

struct Size {
  int width = 1920;
  int height = 1080;

  bool operator==(const Size&) const = default;
};

/// One camera in one frame, with every default resolved.
struct View {
  std::string name;  ///< Views of the same name share a culling history.
  Eigen::Vector3d eye = Eigen::Vector3d::Zero();
  /// Orthonormal columns: the image's right, its up, and the direction behind the camera.
  /// The determinant is -1 for a mirrored image, which leaves the same faces in front.
  Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();

  bool orthographic = false;
  /// The image's extent along right and up: at distance 1, or at any if orthographic.
  Eigen::AlignedBox2d window{Eigen::Vector2d(-1, -1), Eigen::Vector2d(1, 1)};
  double near = 0.1;                                     ///< Above 0.
  double far = std::numeric_limits<double>::infinity();  ///< Finite if orthographic.

  /// How far an orthographic eye stands behind the camera as given, to put `near` above 0.
  /// Rules that go by distance measure it from the camera.
  double eye_setback = 0;

  Size size;          ///< The pixels drawn.
  Size texture_size;  ///< The texture that holds them at its top left; larger under a render scale.
  int samples = 1;    ///< 1, 2, 4, 8 or 16 a pixel, at Vulkan's standard positions.
  Eigen::Vector2d jitter = Eigen::Vector2d::Zero();  ///< Moves the image right and down, in pixels.
  bool cut = false;                                  ///< Nothing carries over from the last frame.
};

}  // namespace cull
