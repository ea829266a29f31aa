#include "libcull/analysis/bake/bake.h"

#include "libcull/report/bake_report.h"
#include "python/bindings/bindings.h"

namespace cull::python {

void bind_bake(py::module_& module) {
  py::class_<Bake, SplitJob>(module, "Bake")
      .def(py::init([](const std::shared_ptr<Job>& job, const std::string& out) {
        const py::gil_scoped_release released;
        return std::make_unique<Bake>(job, out);
      }))
      .def("finish", [](Bake& self) {
        const BakeResult& result = [&]() -> const BakeResult& {
          const py::gil_scoped_release released;
          return self.finish();
        }();
        return py::make_tuple(text(bake_json(result)), text(bake_text(result)));
      });
}

}  // namespace cull::python
