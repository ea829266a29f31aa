#include "datasets/faults/case_draft.h"

namespace cull::faults {
namespace {

/// A wall at 5, open only where the victim shows.
CaseDraft behind_hole(CaseDraft draft, const PixelBox& hole, const PixelBox& victim,
                      double distance = 20) {
  draft.add_wall(5, {hole});
  draft.add_card("victim", victim, distance);
  draft.add_card("control", pixel_box(48, 48, 52, 52), 20);
  return draft;
}

FaultCase odd_edge_dropped() {
  CaseDraft draft{.timeline = {.size = {5, 1}}};
  draft.add_card("wall", pixel_box(-1, -1, 4, 2), 5);
  draft.add_card("victim", pixel_box(2, 0, 5, 1), 20);
  draft.add_card("control", pixel_box(0, 0, 2, 1), 20);
  return draft.with(
      {.name = "odd-edge-dropped", .cause = "reduction", .overrides = {"pyramid.odd_edge=drop"}});
}

/// Rounded down, the level is 2, where the victim touches three texels.
FaultCase short_footprint(const std::string& kind, int open_column) {
  return behind_hole({}, whole_pixel(open_column, 5), pixel_box(3.2, 4.2, 10.2, 7.8))
      .with({.name = kind + "-read",
             .cause = "footprint",
             .overrides = {"rect.kind=float", "mip.rule=floor", "footprint.kind=" + kind}});
}

FaultCase wrong_reduction(std::string name, const std::string& reduction) {
  return behind_hole({}, whole_pixel(9, 9), pixel_box(8, 8, 12, 12), 10)
      .with({.name = std::move(name),
             .cause = "reduction",
             .overrides = {"pyramid.reduction=" + reduction}});
}

CaseDraft view_filled_at_30() {
  CaseDraft draft;
  draft.add_card("victim", whole_image(draft.view()), 30);
  draft.add_card("control", pixel_box(48, 48, 52, 52), 60);
  return draft;
}

/// The 16x16 buffer samples columns 30 and 34.
FaultCase coarse_buffer() {
  return behind_hole({}, pixel_box(31, 0, 33, 64), pixel_box(30, 8, 34, 12))
      .with({.name = "coarse-buffer",
             .cause = "sampling",
             .overrides = {"pyramid.shift=2", "pyramid.cover=point"}});
}

FaultCase first_msaa_sample() {
  const CaseDraft draft{.timeline = {.size = {64, 64}, .samples = 4}};
  return behind_hole(draft, around_sample(draft.view(), 9, 9, 3), pixel_box(8, 8, 12, 12))
      .with({.name = "first-msaa-sample",
             .cause = "sampling",
             .overrides = {"pyramid.first_sample_only=true"}});
}

/// Only the jitter carries the victim over the sample of column 32.
FaultCase jitter_ignored() {
  CaseDraft draft;
  draft.shots.front().jitter = Eigen::Vector2d(0.45, 0);
  return behind_hole(draft, whole_pixel(32, 9), pixel_box(28.2, 8, 32.7, 12))
      .with({.name = "jitter-ignored",
             .cause = "sampling",
             .overrides = {"projection.ignore_jitter=true"}});
}

}  // namespace

void add_pyramid_cases(std::vector<FaultCase>& cases) {
  cases.push_back(odd_edge_dropped());
  cases.push_back(wrong_reduction("min-and-max-mixed", "nearest"));
  cases.push_back(wrong_reduction("averaged-mips", "average"));
  cases.push_back(short_footprint("centre", 3));
  cases.push_back(short_footprint("corners", 5));
  cases.push_back(
      view_filled_at_30().with({.name = "tie-culled",
                                .cause = "compare",
                                .overrides = {"decision.bias=0", "decision.tie=cull"}}));
  cases.push_back(
      view_filled_at_30().with({.name = "half-float",
                                .cause = "rounding",
                                .overrides = {"pyramid.storage=f16", "pyramid.rounding=nearest"}}));
  cases.push_back(coarse_buffer());
  cases.push_back(first_msaa_sample());
  cases.push_back(jitter_ignored());
}

}  // namespace cull::faults
