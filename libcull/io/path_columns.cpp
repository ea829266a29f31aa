#include "libcull/io/path_columns.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace cull {
namespace {

std::vector<CsvColumn> make_path_columns() {
  using namespace path_column;
  std::vector<CsvColumn> columns(kCount);
  columns[kTime] = {"time", {"time_s", "seconds"}, {"seconds", "second", "secs", "sec", "s"}};
  for (size_t axis = 0; axis < 3; ++axis) {
    columns[kEye + axis] = {fmt::format("eye_{}", "xyz"[axis])};
    columns[kTarget + axis] = {fmt::format("target_{}", "xyz"[axis])};
    columns[kUp + axis] = {fmt::format("up_{}", "xyz"[axis])};
  }
  columns[kFov] = {
      "fov",
      {"fov_y", "y_fov", "v_fov", "vertical_fov", "fov_deg", "fov_degrees", "field_of_view"},
      {"degrees", "degree", "deg", "vertical", "verticaldegrees"}};
  columns[kOrthoHeight] = {"ortho_height", {"orthographic_height"}};
  columns[kNear] = {"near", {"z_near", "near_z", "near_plane", "near_clip", "near_clip_plane"}};
  columns[kFar] = {"far", {"z_far", "far_z", "far_plane", "far_clip", "far_clip_plane"}};
  columns[kOrthographic] = {.name = "orthographic", .aliases = {"ortho"}, .numeric = false};
  columns[kWindow] = {"window_left"};
  columns[kWindow + 1] = {"window_bottom"};
  columns[kWindow + 2] = {"window_right"};
  columns[kWindow + 3] = {"window_top"};
  columns[kMirrored] = {.name = "mirrored", .numeric = false};
  columns[kCut] = {.name = "cut", .aliases = {"is_cut", "camera_cut"}, .numeric = false};
  columns[kView] = {.name = "view", .aliases = {"view_name"}, .numeric = false};
  columns[kSize] = {"width"};
  columns[kSize + 1] = {"height"};
  columns[kRenderScale] = {"render_scale"};
  columns[kJitter] = {"jitter_x", {}, {"pixels", "px"}};
  columns[kJitter + 1] = {"jitter_y", {}, {"pixels", "px"}};
  for (size_t i = 0; i < 16; ++i) {
    const std::string place = fmt::format("{}{}", i / 4, i % 4);
    columns[kViewMatrix + i] = {"view_" + place};
    columns[kProjection + i] = {"proj_" + place, {"projection_" + place}};
  }
  columns[kClipY] = {.name = "clip_y", .numeric = false};
  columns[kClipZMin] = {"clip_z_min"};
  columns[kDepthEncoding] = {.name = "depth_encoding", .numeric = false};
  return columns;
}

}  // namespace

std::span<const CsvColumn> path_columns() {
  static const std::vector<CsvColumn> columns = make_path_columns();
  return columns;
}

}  // namespace cull
