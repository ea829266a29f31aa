#include "datasets/named_scene.h"
#include "libcull/analysis/direct/scene_stages.h"
#include "libcull/io/scene_export.h"
#include "libcull/report/scene_info.h"
#include "libcull/scene/validate.h"
#include "python/bindings/arrays.h"

namespace cull::python {
namespace {

Mesh mesh_from(py::handle given, size_t index) {
  const Reals vertices(given.attr("vertices"), fmt::format("meshes[{}].vertices", index),
                       {{kAnyLength, 3}});
  kVertexLimit.check(vertices.length());
  const std::vector<uint32_t> corners =
      indices_of(given.attr("triangles"), fmt::format("meshes[{}].triangles", index),
                 {kAnyLength, 3}, vertices.length());
  Mesh mesh;
  mesh.positions.reserve(vertices.length());
  for (py::ssize_t i = 0; i < vertices.length(); ++i) {
    mesh.positions.emplace_back(vertices.row(i).cast<float>());
  }
  mesh.triangles.resize(corners.size() / 3);
  for (size_t i = 0; i < corners.size(); ++i) mesh.triangles[i / 3][i % 3] = corners[i];
  mesh.material.double_sided = py::bool_(given.attr("double_sided"));
  if (py::bool_(given.attr("blended"))) mesh.material.opacity = Opacity::blended;
  return mesh;
}

std::unique_ptr<SceneStages> scene_from_arrays(const py::list& meshes, py::handle mesh_indices,
                                               py::handle transforms,
                                               std::optional<std::vector<std::string>> names) {
  const std::vector<uint32_t> drawn =
      indices_of(mesh_indices, "mesh_indices", {kAnyLength}, meshes.size());
  kObjectLimit.check(drawn.size());
  if (names && names->size() != drawn.size()) {
    throw InputError("there are {} names for {} objects", names->size(), drawn.size());
  }
  std::optional<Transforms> placed;
  if (!transforms.is_none()) placed.emplace(transforms, drawn.size());

  const auto scene = std::make_shared<Scene>();
  for (size_t i = 0; i < meshes.size(); ++i) scene->meshes.push_back(mesh_from(meshes[i], i));
  const py::gil_scoped_release released;
  scene->nodes.reserve(drawn.size());
  for (uint32_t id = 0; id < drawn.size(); ++id) {
    scene->objects.push_back({.node = id, .mesh = drawn[id]});
    scene->nodes.push_back({.name = names ? std::move((*names)[id]) : fmt::format("object_{}", id),
                            .local = placed ? (*placed)[id] : Transform::Identity()});
  }
  validate(*scene);
  return std::make_unique<SceneStages>(scene);
}

}  // namespace

void bind_scene(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<SceneStages>(module, "Scene")
      .def("object_count", [](const SceneStages& self) { return self.scene()->objects.size(); })
      .def("names",
           [](const SceneStages& self) {
             py::list names;
             for (uint32_t id = 0; id < self.scene()->objects.size(); ++id) {
               names.append(text(self.scene()->name_of(id)));
             }
             return names;
           })
      .def("warnings",
           [](const SceneStages& self) {
             py::list warnings;
             for (const std::string& warning : self.scene()->warnings)
               warnings.append(text(warning));
             return warnings;
           })
      .def(
          "info",
          [](const SceneStages& self, double time) {
            if (!std::isfinite(time)) throw InputError("the time must be a finite number");
            return scene_info_json(summarize(*self.scene(), time), self.scene()->warnings);
          },
          Released())
      .def(
          "export",
          [](const SceneStages& self, const std::filesystem::path& file,
             const std::string& source) {
            check_not_source(file, source);
            return export_scene(*self.scene(), file);
          },
          Released());
  module.def(
      "open_scene",
      [](const std::string& name_or_file) {
        return std::make_unique<SceneStages>(
            std::make_shared<const Scene>(open_scene(name_or_file)));
      },
      Released());
  module.def("scene_from_arrays", scene_from_arrays);
}

}  // namespace cull::python
