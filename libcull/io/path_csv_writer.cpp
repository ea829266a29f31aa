#include <fmt/format.h>

#include <array>
#include <cmath>

#include "libcull/io/csv_writer.h"
#include "libcull/io/output_file.h"
#include "libcull/io/path_columns.h"
#include "libcull/io/path_csv.h"

namespace cull {
namespace {

/// A shot is always written as eye and target, so the matrices' columns are never needed.
using ShotCells = std::array<std::string, path_column::kViewMatrix>;

/// Leaves empty what the reader's defaults would give back.
ShotCells cells_of_shot(const Shot& shot, std::string_view view) {
  using namespace path_column;
  ShotCells cells;
  const auto put = [&](size_t column, double value) { cells[column] = fmt::to_string(value); };
  const auto put_group = [&](size_t first, const auto& values) {
    for (int i = 0; i < values.size(); ++i) put(first + i, values[i]);
  };

  put(kTime, shot.time);
  put_group(kEye, shot.eye);
  put_group(kTarget, shot.target);
  if (shot.up) put_group(kUp, *shot.up);

  const Lens& lens = shot.lens;
  if (lens.fov_degrees != Lens().fov_degrees) put(kFov, lens.fov_degrees);
  if (lens.ortho_height != 0) put(kOrthoHeight, lens.ortho_height);
  if (lens.near) put(kNear, *lens.near);
  if (std::isfinite(lens.far)) put(kFar, lens.far);
  if (lens.orthographic != (lens.ortho_height != 0)) put(kOrthographic, lens.orthographic ? 1 : 0);
  if (lens.window) {
    put_group(kWindow, lens.window->min());
    put_group(kWindow + 2, lens.window->max());
  }

  if (shot.mirrored) put(kMirrored, 1);
  if (shot.cut) put(kCut, 1);
  append_csv_text(cells[kView], view);
  if (shot.size) put_group(kSize, Eigen::Vector2d(shot.size->width, shot.size->height));
  if (shot.render_scale) put(kRenderScale, *shot.render_scale);
  if (shot.jitter) put_group(kJitter, *shot.jitter);
  return cells;
}

}  // namespace

std::string format_path(const Path& path) {
  const auto for_each_shot = [&](const auto& visit) {
    for (const Track& track : path) {
      for (const Shot& shot : track.shots) visit(cells_of_shot(shot, track.view));
    }
  };
  ShotCells header;
  for_each_shot([&](const ShotCells& cells) {
    for (size_t column = 0; column < cells.size(); ++column) {
      if (!cells[column].empty()) header[column] = path_columns()[column].name;
    }
  });

  std::string text;
  const auto append_row = [&](const ShotCells& cells) {
    for (size_t column = 0; column < cells.size(); ++column) {
      if (header[column].empty()) continue;
      if (column > 0) text += ',';
      text += cells[column];
    }
    text += '\n';
  };
  append_row(header);
  for_each_shot(append_row);
  return text;
}

void write_path(const Path& path, const std::filesystem::path& file) {
  write_file(file, format_path(path));
}

}  // namespace cull
