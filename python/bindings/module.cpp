#include <omp.h>

#include "libcull/scene/error.h"
#include "python/bindings/bindings.h"
#include "python/bindings/long_call.h"
#include "tools/cullcheck/command_line.h"

namespace cull::python {
namespace {

template <class Error>
void bind_error(py::module_& module, const char* name, py::handle base, const char* doc) {
  static const py::handle kType = py::exception<Error>(module, name, base).release();
  kType.attr("__doc__") = doc;
  kType.attr("__module__") = "cullcheck";
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const Error& error) {
      py::set_error(kType, text(error.what()));
    }
  });
}

int run_command(const std::vector<std::string>& arguments) {
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  const py::gil_scoped_release released;
  return cli::run_command_line(static_cast<int>(words.size()), words.data());
}

}  // namespace
}  // namespace cull::python

PYBIND11_MODULE(_core, module) {
  using namespace cull::python;
  module.attr("version") = CULLCHECK_VERSION;
  bind_error<cull::InputError>(module, "InputError", PyExc_ValueError,
                               "A file, an option or an array is wrong. The message says how.");
  bind_error<cull::SystemError>(
      module, "BackendError", PyExc_RuntimeError,
      "The machine failed: no Vulkan driver, a lost device, a full disk.");
  module.def("run_command", run_command);
  module.def("stop_threads", [] { omp_pause_resource_all(omp_pause_soft); });
  py::class_<LongCall>(module, "LongCall").def(py::init<py::object, std::optional<int>>());
  bind_scene(module);
  bind_camera(module);
  bind_recipe(module);
  bind_stages(module);
  bind_culler(module);
  bind_shaders(module);
  bind_job(module);
  bind_prove(module);
  bind_audit(module);
  bind_tasks(module);
  bind_sweep(module);
  bind_bake(module);
  bind_golden(module);
}
