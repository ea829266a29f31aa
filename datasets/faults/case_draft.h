#pragma once

#include "datasets/faults/fault_cases.h"
#include "datasets/faults/props.h"
#include "datasets/faults/shapes.h"

namespace cull::faults {

/// A case in the making. Unless changed it is one frame of 64x64 pixels and 90 degrees, seen from
/// the origin with the near plane at 0.1, so that a column is 32 + 32 x / distance.
struct CaseDraft {
  /// The first frame's.
  [[nodiscard]] View view() const;

  /// The reference lasts until the next prop is added.
  Prop& add(std::string name, Mesh mesh, const Transform& transform = Transform::Identity());
  Prop& add_card(std::string name, const PixelBox& pixels, double distance);
  void add_wall(double distance, const std::vector<PixelBox>& holes = {});
  /// A second after the last, and otherwise like it.
  Shot& add_frame();

  /// Completes a case. Among the props must be a "victim" and a "control".
  [[nodiscard]] FaultCase with(FaultCase fault) const;

  std::vector<Shot> shots{{.lens = {.fov_degrees = 90, .near = 0.1}}};
  TimelineOptions timeline{.size = {64, 64}};
  std::vector<Prop> props;
};

/// In building or reading the pyramid.
void add_pyramid_cases(std::vector<FaultCase>& cases);
/// In making or projecting a bound.
void add_bound_cases(std::vector<FaultCase>& cases);
/// In what a frame draws, keeps or passes on.
void add_frame_cases(std::vector<FaultCase>& cases);

}  // namespace cull::faults
