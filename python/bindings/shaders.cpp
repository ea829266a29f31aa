#include "libcull/methods/shader/shader_call.h"
#include "libcull/scene/error.h"
#include "python/bindings/arrays.h"

namespace cull::python {
namespace {

/// A block that outlives its call, as the arrays over it may.
struct KeptBlock {
  shaders::Layout layout;
  std::shared_ptr<shaders::Bytes> bytes;
  size_t elements;
};

py::array field_array(const py::object& self, std::string_view name) {
  const auto& block = self.cast<const KeptBlock&>();
  const shaders::Field& field = block.layout.field(name);
  Dimensions shape;
  Dimensions strides;
  for (const shaders::Axis& axis : field.axes) {
    shape.push_back(static_cast<py::ssize_t>(axis.count > 0 ? axis.count : block.elements));
    strides.push_back(axis.stride);
  }
  const py::dtype type(fmt::format("{}{}", static_cast<char>(field.kind), field.bytes));
  return {type, shape, strides, block.bytes->data() + field.offset, self};
}

/// It is used only with the GIL held, so no two threads do so at once.
struct LentCall {
  [[nodiscard]] ShaderCall& get() const {
    if (call == nullptr) throw InputError("a ShaderCall can be used only while its callback runs");
    return *call;
  }

  ShaderCall* call;
};

py::dict input_values(const LentCall& self) {
  using namespace py::literals;
  const ShaderInputs& inputs = self.get().inputs();
  const ShaderCamera& camera = inputs.camera;
  const auto matrix = [](const Eigen::Matrix4d& numbers) {
    return py::array_t<double, py::array::f_style>({4, 4}, numbers.data());
  };
  const auto sides = [](Size size) { return std::pair(size.width, size.height); };
  const py::array_t<float> bounds(Dimensions{std::ssize(inputs.bounds), 4, 4},
                                  reinterpret_cast<const float*>(inputs.bounds.data()));
  return py::dict(
      "phase"_a = kShaderPhaseNames[static_cast<int>(inputs.phase)], "is_first"_a = inputs.is_first,
      "view"_a = matrix(camera.view), "projection"_a = matrix(camera.projection),
      "view_projection"_a = matrix(camera.view_projection), "viewport"_a = sides(camera.viewport),
      "near"_a = camera.near, "far"_a = camera.far, "is_orthographic"_a = camera.is_orthographic,
      "pyramid_size"_a = sides(inputs.pyramid_size), "level_count"_a = inputs.level_count,
      "uv_scale"_a = std::pair(inputs.uv_scale.x(), inputs.uv_scale.y()),
      "target_size"_a = sides(inputs.target_size), "target_level"_a = inputs.target_level,
      "_bounds"_a = bounds);
}

ShaderCallback python_callback(py::object function) {
  return [kept = keep(std::move(function))](ShaderCall& call) {
    const py::gil_scoped_acquire gil;
    const auto lent = std::make_shared<LentCall>(LentCall{&call});
    const std::unique_ptr<LentCall, void (*)(LentCall*)> loan(
        lent.get(), [](LentCall* ended) { ended->call = nullptr; });
    const py::object drawn = (*kept)(lent);
    if (call.inputs().phase == ShaderPhase::reduce) return std::vector<uint32_t>();
    if (drawn.is_none()) throw InputError("the callback must return the items that are drawn");
    return item_set_of(drawn, "what the callback returns", call.inputs().bounds.size()).to_list();
  };
}

void set_callback_loader(py::object load) {
  callback_loader() = [kept = keep(std::move(load))](const std::filesystem::path& file,
                                                     const std::string& function) {
    const py::gil_scoped_acquire gil;
    return python_callback((*kept)(file, function));
  };
}

}  // namespace

void bind_shaders(py::module_& module) {
  py::class_<KeptBlock>(module, "ShaderBlock")
      .def("field", field_array)
      .def("paths", [](const KeptBlock& self) {
        py::list paths;
        for (const shaders::Field& field : self.layout.fields) paths.append(text(field.path));
        return paths;
      });
  py::class_<LentCall, std::shared_ptr<LentCall>>(module, "ShaderCall")
      .def("inputs", input_values)
      .def("block",
           [](const LentCall& self, std::string_view name, std::optional<size_t> elements) {
             const ShaderBlock block = self.get().block(name, elements);
             return KeptBlock{*block.layout, block.bytes, block.elements};
           })
      .def("run", [](const LentCall& self) { self.get().run(); });
  module.def("set_callback_loader", set_callback_loader);
}

}  // namespace cull::python
