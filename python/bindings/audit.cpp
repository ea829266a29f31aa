#include "libcull/report/audit_report.h"
#include "python/bindings/handles.h"
#include "python/bindings/long_call.h"

namespace cull::python {
namespace {

py::tuple audit_capture(const std::filesystem::path& capture, std::optional<double> tolerance,
                        const std::string& folder, LongCall& call) {
  const auto [json, summary] = call.run([&](const auto& observers) {
    const Audit audit(read_capture(capture), {tolerance});
    const AuditResult result = audit.run(observers);
    if (!folder.empty()) write_audit(audit, result, folder);
    return std::pair(audit_json(audit, result), audit_text(audit, result, "cullcheck"));
  });
  return py::make_tuple(text(json), text(summary));
}

py::tuple explain_capture(const std::filesystem::path& capture, std::optional<double> tolerance,
                          const py::dict& given, LongCall& call) {
  const Question question = question_from(given);
  const auto folder = given["folder"].cast<std::string>();
  const bool keeps_picture = given["keeps_pictures"].cast<bool>();
  std::filesystem::path picture;
  const auto [json, words] = call.run([&](const auto& /*observers*/) {
    const Audit audit(read_capture(capture), {tolerance});
    const BoundExplanation story = audit.explain(question);
    picture = write_bound_picture(audit, story, folder);
    const std::filesystem::path named = keeps_picture ? picture : "";
    return std::pair(bound_json(audit, story, named), bound_text(audit, story, named));
  });
  return py::make_tuple(text(json), text(words), std::vector{picture});
}

}  // namespace

void bind_audit(py::module_& module) {
  module.def("audit", audit_capture);
  module.def("explain_capture", explain_capture);
}

}  // namespace cull::python
