#include <cmath>
#include <numbers>

#include "datasets/faults/case_draft.h"

namespace cull::faults {
namespace {

const Eigen::Vector3f kHalfUnit = Eigen::Vector3f::Constant(0.5F);

/// A wall over some of the image, with the control behind its middle.
CaseDraft partly_walled(CaseDraft draft, const PixelBox& pixels, double distance) {
  const Eigen::Vector2d reach = Eigen::Vector2d::Constant(1);
  draft.add_card("wall", pixels, distance);
  draft.add_card("control", {pixels.center() - reach, pixels.center() + reach}, 4 * distance);
  return draft;
}

CaseDraft fully_walled(double distance) {
  return partly_walled({}, whole_image(CaseDraft().view()), distance);
}

CaseDraft right_half_walled(const CaseDraft& draft = {}) {
  return partly_walled(draft, pixel_box(32, -1, 65, 65), 5);
}

FaultCase near_plane_crossed() {
  CaseDraft draft = fully_walled(2);
  draft.add("victim", box({0.5F, -0.1F, 1}, {1, 0.1F, -4}));
  return draft.with({.name = "near-plane-crossed",
                     .cause = "near-plane",
                     .overrides = {"projection.near_plane=ignore"}});
}

/// Radius over distance ends at column 47.84, the outline at 48.86.
FaultCase rough_sphere() {
  CaseDraft draft = partly_walled({}, pixel_box(-1, -1, 48, 65), 2);
  draft.add("victim", ball(0.98F, 64), moved_to({1, 0, -4}));
  return draft.with(
      {.name = "rough-sphere", .cause = "projection", .overrides = {"bounds.shape=rough-sphere"}});
}

/// Perspective maths makes the sphere 3.2 pixels wide instead of 16.
FaultCase orthographic_view() {
  CaseDraft draft;
  draft.shots.front().lens = {.orthographic = true, .ortho_height = 8, .near = 0.1, .far = 100};
  draft = partly_walled(draft, pixel_box(28, 28, 36, 36), 5);
  draft.add("victim", ball(1, 32), moved_to({0, 0, -20}));
  return draft.with({.name = "orthographic-view",
                     .cause = "projection",
                     .overrides = {"bounds.shape=sphere", "projection.assume_perspective=true"}});
}

/// The view axis is at the image's left edge, so a centred lookup lands 32 columns to the right.
FaultCase off_centre_view() {
  CaseDraft draft;
  draft.shots.front().lens.window = {Eigen::Vector2d(0, -1), Eigen::Vector2d(2, 1)};
  draft = right_half_walled(draft);
  draft.add_card("victim", pixel_box(8, 8, 12, 12), 20);
  return draft.with({.name = "off-centre-view",
                     .cause = "projection",
                     .overrides = {"projection.assume_perspective=true"}});
}

/// The slab runs from (x 0, distance 12) to (9, 9); its point closest to the eye is at 10.8.
FaultCase distance_for_depth(const std::string& measure) {
  CaseDraft draft = fully_walled(10);
  const Eigen::Vector3f half(std::hypot(4.5F, 1.5F), 1, 0.01F);
  draft.add("victim", box(-half, half),
            moved_to({4.5, 0, -10.5}) *
                Eigen::AngleAxisd(-std::atan2(3.0, 9.0), Eigen::Vector3d::UnitY()));
  return draft.with(
      {.name = measure, .cause = "projection", .overrides = {"bounds.depth=" + measure}});
}

FaultCase render_scale_ignored() {
  CaseDraft draft = partly_walled({.timeline = {.size = {64, 64}, .render_scale = 0.5}},
                                  pixel_box(12, -1, 33, 33), 5);
  draft.add_card("victim", pixel_box(8, 4, 10, 6), 20);
  return draft.with({.name = "render-scale-ignored",
                     .cause = "projection",
                     .overrides = {"projection.ignore_render_scale=true"}});
}

FaultCase y_flipped() {
  CaseDraft draft = partly_walled({}, pixel_box(-1, 32, 65, 65), 5);
  draft.add_card("victim", pixel_box(24, 8, 32, 16), 20);
  return draft.with(
      {.name = "y-flipped", .cause = "projection", .overrides = {"projection.flip_y=true"}});
}

FaultCase bounds_unturned() {
  CaseDraft draft = right_half_walled();
  const Eigen::Vector3f centre(4, 0, 0);
  draft.add("victim", box(centre - kHalfUnit, centre + kHalfUnit),
            moved_to({0, 0, -10}) * Eigen::AngleAxisd(std::numbers::pi, Eigen::Vector3d::UnitY()));
  return draft.with(
      {.name = "bounds-unturned", .cause = "bounds", .overrides = {"bounds.shape=untransformed"}});
}

FaultCase bounds_unscaled() {
  CaseDraft draft = right_half_walled();
  draft.add("victim", box(-kHalfUnit, kHalfUnit),
            moved_to({2, 0, -10}) * Eigen::Scaling(6.0, 1.0, 1.0));
  return draft.with(
      {.name = "bounds-unscaled", .cause = "bounds", .overrides = {"bounds.shape=untransformed"}});
}

FaultCase bounds_unskinned() {
  CaseDraft draft = right_half_walled();
  draft.add("victim", box(-kHalfUnit, kHalfUnit), moved_to({4, 0, -10})).skin_shift =
      Eigen::Vector3f(-8, 0, 0);
  return draft.with(
      {.name = "bounds-unskinned", .cause = "bounds", .overrides = {"bounds.unposed=true"}});
}

/// Floats are 1 apart here, so the wall's end moves from 0.6 to 1.
FaultCase large_world() {
  constexpr double kEyeX = 1e7;
  CaseDraft draft;
  draft.shots.front().eye.x() = draft.shots.front().target.x() = kEyeX;
  draft.add("wall", box({-10, -10, -0.01F}, {0, 10, 0}), moved_to({kEyeX + 0.6, 0, -2}));
  draft.add("victim", box({-1, -1, -0.5F}, {1, 1, 0}), moved_to({kEyeX + 8, 0, -20}));
  draft.add_card("control", pixel_box(16, 16, 20, 20), 20);
  return draft.with(
      {.name = "large-world", .cause = "rounding", .overrides = {"bounds.float_world=true"}});
}

FaultCase offscreen_bypass() {
  CaseDraft draft = fully_walled(5);
  draft.add_card("victim", pixel_box(60, 24, 71, 32), 10);
  return draft.with({.name = "offscreen-bypass",
                     .cause = "bypass",
                     .is_missed_cull = true,
                     .overrides = {"bypass.offscreen=true"}});
}

}  // namespace

void add_bound_cases(std::vector<FaultCase>& cases) {
  cases.push_back(near_plane_crossed());
  cases.push_back(rough_sphere());
  cases.push_back(orthographic_view());
  cases.push_back(off_centre_view());
  cases.push_back(distance_for_depth("closest-point"));
  cases.push_back(distance_for_depth("centre-distance"));
  cases.push_back(render_scale_ignored());
  cases.push_back(y_flipped());
  cases.push_back(bounds_unturned());
  cases.push_back(bounds_unscaled());
  cases.push_back(bounds_unskinned());
  cases.push_back(large_world());
  cases.push_back(offscreen_bypass());
}

}  // namespace cull::faults
