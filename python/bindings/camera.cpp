#include "libcull/analysis/stage.h"
#include "libcull/io/path_csv.h"
#include "libcull/scene/engine_camera.h"
#include "libcull/scene/error_place.h"
#include "libcull/scene/timeline.h"
#include "libcull/scene/view_geometry.h"
#include "python/bindings/arrays.h"
#include "python/bindings/handles.h"

namespace cull::python {
namespace {

/// Adds the shots that `shot_at` makes, and names the row in any error.
template <class ShotAt>
CameraPath path_of(py::handle times, const ShotAt& shot_at) {
  const Reals time(times, "time", {{kAnyLength}});
  if (time.length() == 0) throw InputError("a path needs at least one camera");
  kPathRowLimit.check(time.length());
  Track track;
  for (py::ssize_t row = 0; row < time.length(); ++row) {
    naming_errors([&] { return fmt::format("camera {}", row); },
                  [&] {
                    track.shots.push_back(shot_at(row));
                    track.shots.back().time = time(row);
                    check_shot(track.shots, row);
                  });
  }
  return {{std::move(track)}};
}

/// `columns` holds an array for each part that is given, with a row for each time.
CameraPath path_from_points(py::handle times, const py::dict& columns) {
  const auto rows = static_cast<py::ssize_t>(py::len(times));
  const auto column = [&](const char* name, const Dimensions& shape) {
    return columns.contains(name) ? std::optional(Reals(columns[name], name, {shape}))
                                  : std::nullopt;
  };
  const Reals eye(columns["eye"], "eye", {{rows, 3}});
  const Reals target(columns["target"], "target", {{rows, 3}});
  const auto up = column("up", {rows, 3});
  const auto fov = column("fov", {rows});
  const auto ortho_height = column("ortho_height", {rows});
  const auto near = column("near", {rows});
  const auto far = column("far", {rows});
  const ItemSet cuts = item_set_of(columns["cuts"], "cuts", rows);
  return path_of(times, [&](py::ssize_t row) {
    Shot shot{.eye = eye.row(row), .target = target.row(row), .cut = cuts.contains(row)};
    if (up) shot.up = up->row(row);
    if (fov) shot.lens.fov_degrees = (*fov)(row);
    if (ortho_height) shot.lens.ortho_height = (*ortho_height)(row);
    shot.lens.orthographic = shot.lens.ortho_height != 0;
    if (near) shot.lens.near = (*near)(row);
    if (far) shot.lens.far = (*far)(row);
    return shot;
  });
}

CameraPath path_from_matrices(py::handle times, py::handle views, py::handle projections,
                              py::handle cut_rows, bool clip_y_down, double clip_z_min,
                              std::optional<bool> reverse_depth) {
  const auto rows = static_cast<py::ssize_t>(py::len(times));
  const Reals view(views, "view", {{rows, 4, 4}});
  const Reals projection(projections, "projection", {{rows, 4, 4}});
  const ItemSet cuts = item_set_of(cut_rows, "cuts", rows);
  return path_of(times, [&](py::ssize_t row) {
    EngineCamera camera{
        .clip_y_down = clip_y_down, .clip_z_min = clip_z_min, .reverse_depth = reverse_depth};
    for (int cell = 0; cell < 16; ++cell) {
      camera.view(cell / 4, cell % 4) = view(row, cell / 4, cell % 4);
      camera.projection(cell / 4, cell % 4) = projection(row, cell / 4, cell % 4);
    }
    Shot shot = shot_from(camera);
    shot.cut = cuts.contains(row);
    return shot;
  });
}

Moment first_moment(const CameraPath& path, std::pair<int, int> size, int samples) {
  const Lens& lens = path.tracks.front().shots.front().lens;
  if (lens.orthographic && std::isinf(lens.far)) {
    throw InputError("an orthographic camera needs `far`");
  }
  const Scene nothing;
  Moment moment =
      Timeline(nothing, path.tracks, {.size = {size.first, size.second}, .samples = samples}).at(0);
  check_sample_count(moment.views.front());
  return moment;
}

py::dict describe_camera(const Moment& moment) {
  const View& view = moment.views.front();
  const Eigen::Matrix<double, 4, 4, Eigen::RowMajor> clip =
      clip_from_eye_relative(view) * Eigen::Affine3d(Eigen::Translation3d(-view.eye)).matrix();
  py::dict parts;
  parts["time"] = moment.time;
  parts["view"] = text(view.name);
  parts["size"] = py::make_tuple(view.size.width, view.size.height);
  parts["msaa"] = view.samples;
  parts["near"] = view.near;
  parts["far"] = view.far;
  parts["cut"] = view.cut;
  parts["eye"] = py::array_t<double>(3, view.eye.data());
  parts["view_projection"] = py::array_t<double>({4, 4}, clip.data());
  return parts;
}

}  // namespace

void bind_camera(py::module_& module) {
  py::class_<CameraPath>(module, "CameraPath")
      .def("row_count", [](const CameraPath& self) { return self.tracks.front().shots.size(); })
      .def("save", [](const CameraPath& self,
                      const std::filesystem::path& file) { write_path(self.tracks, file); })
      .def("first_camera", first_moment);
  module.def("path_from_points", path_from_points);
  module.def("path_from_matrices", path_from_matrices);
  py::class_<Moment>(module, "Camera").def("describe", describe_camera);
}

}  // namespace cull::python
