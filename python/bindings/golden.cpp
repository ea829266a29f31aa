#include "libcull/report/golden/golden_report.h"
#include "python/bindings/long_call.h"

namespace cull::python {
namespace {

GoldenAction golden_action(bool accepts) {
  return accepts ? GoldenAction::accept : GoldenAction::check;
}

py::tuple golden_answer(const std::vector<GoldenReport>& reports) {
  std::vector<std::filesystem::path> pictures;
  for (const GoldenReport& report : reports) {
    pictures.insert(pictures.end(), report.pictures.begin(), report.pictures.end());
  }
  return py::make_tuple(text(golden_json(reports)), text(golden_text(reports)), pictures);
}

py::tuple golden_folder(bool accepts, const std::filesystem::path& folder,
                        std::vector<std::string> cases, const std::filesystem::path& out,
                        bool on_vulkan, std::string device, LongCall& call) {
  const GoldenOptions options{.action = golden_action(accepts),
                              .folder = folder,
                              .cases = std::move(cases),
                              .out = out,
                              .backend = on_vulkan ? BackendKind::vulkan : BackendKind::cpu,
                              .device = std::move(device)};
  return golden_answer(
      call.run([&](const auto& observers) { return run_golden_folder(options, observers); }));
}

py::tuple golden_case(bool accepts, const Job& job, const std::filesystem::path& golden,
                      const std::filesystem::path& out, LongCall& call) {
  return golden_answer({call.run([&](const auto& observers) {
    return run_golden_case(golden_action(accepts), job, golden, out, observers);
  })});
}

}  // namespace

void bind_golden(py::module_& module) {
  module.def("golden_folder", golden_folder);
  module.def("golden_case", golden_case);
}

}  // namespace cull::python
