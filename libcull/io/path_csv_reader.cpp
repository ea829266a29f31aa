#include <algorithm>
#include <cmath>
#include <map>

#include "libcull/io/csv_table.h"
#include "libcull/io/path_columns.h"
#include "libcull/io/path_csv.h"
#include "libcull/scene/engine_camera.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

const std::string& path_column_name(size_t column) {
  return path_columns()[column].name;
}

/// The first column in [first, end) that a table or a row has, or lacks; else `end`.
size_t first_column(const auto& source, size_t first, size_t end, bool present) {
  while (first < end && source.has(first) != present) ++first;
  return first;
}

/// Columns that only mean something together: true for all of them, false for none.
bool has_group(const auto& source, size_t first, size_t count) {
  const size_t end = first + count;
  const size_t present = first_column(source, first, end, true);
  if (present == end) return false;
  const size_t absent = first_column(source, first, end, false);
  if (absent == end) return true;
  throw InputError("{} is missing, though {} is given", path_column_name(absent),
                   path_column_name(present));
}

template <int Count>
std::optional<Eigen::Vector<double, Count>> read_group(const CsvTable::Row& row, size_t first) {
  if (!has_group(row, first, Count)) return std::nullopt;
  Eigen::Vector<double, Count> values;
  for (int i = 0; i < Count; ++i) values[i] = row.number(first + i).value_or(0);
  return values;
}

void check_path_header(const CsvTable& table) {
  using namespace path_column;
  if (!table.has(kTime)) throw InputError("there is no time column");
  const bool has_matrices = has_group(table, kViewMatrix, 32);
  if (!has_group(table, kEye, 6) && !has_matrices) {
    throw InputError("there are no columns eye_x to target_z, nor view_00 to proj_33");
  }
  if (table.row_count() == 0) throw InputError("no rows follow the header");
}

Shot shot_from_matrix_row(const CsvTable::Row& row, const Eigen::Vector<double, 32>& cells) {
  using namespace path_column;
  if (const size_t other = first_column(row, kEye, kCut, true); other != kCut) {
    throw InputError("the row has both matrices and {}, which they already state; keep one",
                     path_column_name(other));
  }
  using RowMajor = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;
  EngineCamera camera{RowMajor(cells.data()), RowMajor(cells.data() + 16)};
  camera.clip_y_down = row.choice(kClipY, {"up", "down"}) == 1U;
  camera.clip_z_min = row.number(kClipZMin).value_or(0);
  if (const auto encoding = row.choice(kDepthEncoding, {"standard", "reverse"})) {
    camera.reverse_depth = *encoding == 1;
  }
  return shot_from(camera);
}

Shot shot_from_look_at_row(const CsvTable::Row& row) {
  using namespace path_column;
  const auto ends = read_group<6>(row, kEye);
  if (!ends) throw InputError("the row has neither eye and target nor matrices");
  Shot shot;
  shot.eye = ends->head<3>();
  shot.target = ends->tail<3>();
  shot.up = read_group<3>(row, kUp);
  shot.mirrored = row.flag(kMirrored).value_or(false);

  Lens& lens = shot.lens;
  lens.fov_degrees = row.number(kFov).value_or(lens.fov_degrees);
  lens.ortho_height = row.number(kOrthoHeight).value_or(0);
  lens.orthographic = row.flag(kOrthographic).value_or(lens.ortho_height != 0);
  if (const auto window = read_group<4>(row, kWindow)) {
    lens.window.emplace(window->head<2>(), window->tail<2>());
  }
  lens.near = row.number(kNear);
  lens.far = row.number(kFar).value_or(lens.far);
  return shot;
}

int whole_pixels(double side) {
  if (side != std::floor(side) || std::abs(side) > 1e9) {
    throw InputError("width and height must be whole numbers of pixels up to {}, not {}",
                     kViewportSideLimit.most, side);
  }
  return static_cast<int>(side);
}

Shot shot_from_row(const CsvTable::Row& row) {
  using namespace path_column;
  const std::optional<double> time = row.number(kTime);
  if (!time) throw InputError("time is missing");
  const auto matrices = read_group<32>(row, kViewMatrix);
  Shot shot = matrices ? shot_from_matrix_row(row, *matrices) : shot_from_look_at_row(row);
  shot.time = *time;
  shot.line = row.line();
  shot.cut = row.flag(kCut).value_or(false);
  if (const auto size = read_group<2>(row, kSize)) {
    shot.size = Size{whole_pixels(size->x()), whole_pixels(size->y())};
  }
  shot.render_scale = row.number(kRenderScale);
  shot.jitter = read_group<2>(row, kJitter);
  return shot;
}

/// `Left` and `left ` are one view.
std::string view_key(std::string_view name) {
  std::string key(trim_cell(name));
  for (char& c : key) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return key;
}

}  // namespace

Path parse_path(std::string_view text) {
  const CsvTable table(text, path_columns(), kPathRowLimit);
  naming_errors([&] { return fmt::format("line {}", table.header_line()); },
                [&] { check_path_header(table); });

  Path path;
  std::map<std::string, size_t> track_of_view;
  table.for_each_row([&](const CsvTable::Row& row) {
    const std::string_view view = row.text(path_column::kView);
    const auto [entry, is_new] = track_of_view.try_emplace(view_key(view), path.size());
    if (is_new) {
      kViewLimit.check(path.size() + 1);
      path.push_back({std::string(view), {}});
      if (!table.has(path_column::kView)) path.back().shots.reserve(table.row_count());
    }
    std::vector<Shot>& shots = path[entry->second].shots;
    shots.push_back(shot_from_row(row));
    check_shot(shots, shots.size() - 1);
  });
  return path;
}

Path read_path(const std::filesystem::path& file) {
  return naming_errors([&] { return file.string(); },
                       [&] { return parse_path(read_csv_text(file)); });
}

}  // namespace cull
