#include "libcull/analysis/sweep/sweep.h"

#include "libcull/report/pictures/png.h"
#include "libcull/report/sweep/sweep_report.h"
#include "python/bindings/bindings.h"

namespace cull::python {
namespace {

using Budget = std::optional<uint64_t>;

std::unique_ptr<Sweep> open_sweep(const std::vector<std::shared_ptr<Job>>& jobs,
                                  std::vector<std::string> grid, Budget pops, Budget pop_pixels,
                                  Budget bytes, const std::string& folder) {
  const py::gil_scoped_release released;
  return std::make_unique<Sweep>(
      SweepJobs(jobs.begin(), jobs.end()),
      SweepOptions{
          .grid = std::move(grid), .budgets = {pops, pop_pixels, bytes}, .folder = folder});
}

py::tuple finish_sweep(Sweep& sweep, const std::string& folder) {
  const SweepResult& result = sweep.result();
  if (!folder.empty()) write_sweep(result, folder);
  sweep.delete_journal();
  return py::make_tuple(text(sweep_json(result)), text(sweep_text(result)),
                        py::bytes(pictures::encode_png(sweep_plot(result))),
                        text(best_recipe_toml(result)));
}

}  // namespace

void bind_sweep(py::module_& module) {
  py::class_<Sweep, SplitJob>(module, "Sweep")
      .def(py::init(&open_sweep))
      .def("finish", finish_sweep);
}

}  // namespace cull::python
