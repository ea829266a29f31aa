#include <fmt/format.h>

#include "datasets/faults/case_draft.h"
#include "datasets/generators/solids.h"

namespace cull::faults {
namespace {

const PixelBox kLeftHalf = pixel_box(-1, -1, 32, 65);
const PixelBox kRightHalf = pixel_box(32, -1, 65, 65);

/// The right half is a solid wall before the control. The left is open, and shows the victim.
CaseDraft open_on_the_left(CaseDraft draft = {}) {
  draft.add_card("victim", pixel_box(14, 14, 18, 18), 10);
  draft.add_card("wall", kRightHalf, 2);
  draft.add_card("control", pixel_box(48, 48, 52, 52), 10);
  return draft;
}

FaultCase wall_gone(std::string name, std::string recipe) {
  CaseDraft draft = open_on_the_left();
  draft.add_card("door", kLeftHalf, 2).vanishes_at = 1;
  draft.add_frame();
  return draft.with({.name = std::move(name), .cause = "stale", .recipe = std::move(recipe)});
}

FaultCase camera_past_wall() {
  CaseDraft draft;
  draft.add_card("near_wall", kLeftHalf, 2);
  draft.add_card("victim", pixel_box(20, 30, 24, 34), 10);
  draft.add_card("far_wall", kRightHalf, 20);
  draft.add_card("control", pixel_box(48, 48, 52, 52), 40);
  Shot& past = draft.add_frame();
  past.eye.z() = -3;
  past.target.z() = -4;
  return draft.with({.name = "camera-past-wall", .cause = "stale", .recipe = "previous-frame"});
}

/// The wider viewport sees past the end of a wall that filled the old one.
FaultCase viewport_resized() {
  CaseDraft draft;
  draft.add_wall(2);
  draft.add_card("victim", pixel_box(78, 30, 82, 34), 10);
  draft.add_card("control", pixel_box(30, 30, 34, 34), 10);
  draft.add_frame().size = Size{128, 64};
  return draft.with({.name = "viewport-resized", .cause = "stale", .recipe = "previous-frame"});
}

FaultCase not_solid(std::string name, Mesh (*make)(Mesh), const std::string& setting) {
  CaseDraft draft = open_on_the_left();
  draft.add("cover", make(card(draft.view(), kLeftHalf, 2)));
  return draft.with(
      {.name = std::move(name), .cause = "occluder", .overrides = {setting + "=true"}});
}

/// The plank runs from the bottom left to the top right of the open half, clear of the victim.
CaseDraft behind_slanted_plank() {
  CaseDraft draft = open_on_the_left();
  Mesh plank;
  generators::add_extrusion(plank, {{-2, -2, -2}, {-1.8F, -2, -2}, {0, 2, -2}, {-0.2F, 2, -2}},
                            {0, 0, -0.05F});
  draft.add("plank", plank);
  return draft;
}

FaultCase box_proxy() {
  CaseDraft draft = behind_slanted_plank();
  draft.add("plank_proxy", box({-2, -2, -2.05F}, {0, 2, -2})).roles.proxy = true;
  draft.add_card("wall_proxy", kRightHalf, 2).roles.proxy = true;
  return draft.with(
      {.name = "box-proxy", .cause = "occluder", .overrides = {"occluders.source=proxies"}});
}

/// Slots go to the items in order, so the victim moves into that of the hidden one.
FaultCase slot_inherited() {
  CaseDraft draft;
  draft.add_card("hidden", pixel_box(40, 8, 44, 12), 10).vanishes_at = 2;
  draft = open_on_the_left(draft);
  draft.add_frame();
  draft.add_frame();
  return draft.with({.name = "slot-inherited",
                     .cause = "mapping",
                     .recipe = "readback",
                     .overrides = {"schedule.latency=2", "schedule.check_slots=false"}});
}

/// With the wall, 65 objects are visible.
FaultCase list_full() {
  constexpr int kCards = 64;
  CaseDraft draft;
  draft.add_card("wall", kRightHalf, 2);
  draft.add_card("control", pixel_box(48, 48, 52, 52), 10);
  for (int i = 0; i < kCards; ++i) {
    const int column = 4 * (i % 8);
    const int row = 4 * (i / 8);
    draft.add_card(i + 1 == kCards ? "victim" : fmt::format("card_{}", i),
                   pixel_box(column, row, column + 3, row + 3), 10);
  }
  return draft.with({.name = "list-full",
                     .cause = "overflow",
                     .overrides = {"output.kind=list", "output.capacity=64"}});
}

}  // namespace

void add_frame_cases(std::vector<FaultCase>& cases) {
  cases.push_back(wall_gone("wall-gone", "previous-frame"));
  cases.push_back(wall_gone("wall-gone-reprojected", "reprojected"));
  cases.push_back(wall_gone("wall-gone-read-back", "readback"));
  cases.push_back(camera_past_wall());
  cases.push_back(viewport_resized());
  cases.push_back(not_solid("fence", as_fence, "occluders.fill_holes"));
  cases.push_back(not_solid("glass", as_glass, "occluders.include_blended"));
  cases.push_back(not_solid("back-face", facing_away, "occluders.include_backs"));
  cases.push_back(behind_slanted_plank().with(
      {.name = "occluder-as-box", .cause = "occluder", .overrides = {"occluders.as_boxes=true"}}));
  cases.push_back(box_proxy());
  cases.push_back(slot_inherited());
  cases.push_back(list_full());
}

}  // namespace cull::faults
