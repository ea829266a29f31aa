#pragma once

#include "datasets/generators/random.h"
#include "libcull/analysis/prove/experiment.h"
#include "libcull/analysis/prove/leaks.h"

namespace cull {
class ShaderPyramid;
class ShaderRig;
}  // namespace cull

namespace cull::proving {

/// Ways in which a camera can differ from the one that a culler was written for.
enum class Camera : uint8_t { plain, orthographic, off_centre, scaled, jittered, far_away };
inline constexpr Camera kCameras[] = {Camera::plain,  Camera::orthographic, Camera::off_centre,
                                      Camera::scaled, Camera::jittered,     Camera::far_away};

/// An object that a shader culls behind a wall, although it shows through the one open pixel.
struct HoleLeak {
  Experiment experiment;
  double pixels;  ///< Across the object.
};

/// Builds experiments for a recipe at one size, each meant to bring out some kind of fault. In
/// those without motion, every object is visible.
class SetDesigner {
 public:
  /// The most objects that one experiment fills a list with.
  static constexpr int kMostFillers = 1 << 20;
  static constexpr int kBoundsAHole = 4096;

  SetDesigner(const Recipe& recipe, Size size, int samples, uint32_t seed);

  [[nodiscard]] Experiment showing(const Leak& leak, const Recipe& recipe) const;
  /// The pixels that the rig's reduction loses, two corners, and `count` others.
  std::vector<Eigen::Vector2i> holes_for(ShaderRig& rig, int count);
  /// The smallest of many objects over the hole that the rig culls. `pyramid` is room to work in.
  /// `half_slope` is that of the lens, along the longer side.
  std::optional<HoleLeak> leak_through(const Eigen::Vector2i& hole, double half_slope,
                                       ShaderRig& rig, ShaderPyramid& pyramid);

  /// Many objects behind a wall, each seen through a hole at one of its outermost samples.
  Experiment peepholes(Camera camera);

  /// The same for one large ball, where a wide lens stretches it most.
  Experiment ball_in_corner();
  /// Many objects, each with a backdrop just behind its nearest sample.
  Experiment barely_in_front(Camera camera);
  Experiment filled_view();
  /// Unless the camera is turned, a box along the world's axes has no corner before the wall.
  Experiment across_near_plane(bool is_turned);
  Experiment behind_cover(Mesh (*make_cover)(Mesh), std::string_view cover);
  Experiment over_capacity(int capacity);

  /// A hidden object goes in each of so many frames, and a visible one moves into its slot.
  Experiment slots_vacated(int frames);
  Experiment door_opened();
  Experiment moving_crowd();

 private:
  /// In units, which keep the wall clear of the recipe's bias and bypass, and objects within its
  /// draw distance.
  static constexpr double kWall = 5;
  static constexpr double kBehind = 20;

  [[nodiscard]] Shot plain_shot(double half_slope) const;
  [[nodiscard]] Experiment plain_experiment(std::string situation, int frames = 1) const;
  [[nodiscard]] Probe card_probe(std::string name, const View& view, double distance) const;
  Experiment random_experiment(Camera camera, std::string situation);
  Eigen::Vector3d random_vector(float low, float high);
  faults::Prop random_prop(const View& view, const faults::PixelBox& cell, double distance);
  std::vector<faults::PixelBox> random_cells();
  /// Adds the wall, open at each probe's farthest sample in that probe's direction on screen.
  void add_holed_wall(Experiment& experiment, const std::vector<Eigen::Vector2d>& directions) const;

  Size size_;
  int samples_;
  double unit_;
  double far_;  ///< Infinite, unless a shader needs a far plane.
  bool can_have_far_plane_;
  generators::Random random_;
};

}  // namespace cull::proving
