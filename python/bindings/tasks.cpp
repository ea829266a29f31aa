#include "libcull/analysis/tasks/split_job.h"
#include "python/bindings/long_call.h"

namespace cull::python {

void bind_tasks(py::module_& module) {
  py::class_<SplitJob>(module, "SplitJob")
      .def("pending",
           [](SplitJob& self) {
             const std::vector<std::string> tasks = [&] {
               const py::gil_scoped_release released;
               return self.pending();
             }();
             return std::vector<py::bytes>(tasks.begin(), tasks.end());
           })
      .def("accept", &SplitJob::accept, py::call_guard<py::gil_scoped_release>())
      .def("run_locally", [](SplitJob& self, LongCall& call) {
        call.run([&](const auto& observers) { run_locally(self, observers); });
      });
  module.def("run_task", [](const std::string& task, LongCall& call) {
    return py::bytes(call.run([&](const auto& observers) { return run_task(task, observers); }));
  });
}

}  // namespace cull::python
