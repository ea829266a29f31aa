#include "libcull/report/explain_report.h"
#include "libcull/report/html/report_page.h"
#include "libcull/report/result_json.h"
#include "libcull/report/run_outputs.h"
#include "libcull/report/summary_text.h"
#include "python/bindings/handles.h"
#include "python/bindings/long_call.h"
#include "python/bindings/table_columns.h"

namespace cull::python {
namespace {

std::shared_ptr<Job> open_job(const py::dict& given, const SceneStages& scene,
                              const CameraPath* path, LongCall& call) {
  JobOptions options = job_options_from(given);
  return call.run([&](const auto& /*observers*/) {
    return std::make_shared<Job>(std::move(options), scene.scene(),
                                 path != nullptr ? path->tracks : Path());
  });
}

py::dict run_job(const Job& job, const py::dict& given, LongCall& call) {
  const auto program = given["program"].cast<std::string>();
  const auto file = [&](const char* key) { return given[key].cast<std::string>(); };
  const OutputPaths paths{.folder = file("out"),
                          .table = file("table"),
                          .cluster_table = file("cluster_table"),
                          .captures = file("capture"),
                          .capture_style = file("capture_as")};
  std::optional<TableColumns> rows;
  if (given["rows"].cast<bool>()) rows.emplace();

  const Result result = call.run([&](std::vector<Observer*> observers) {
    RunOutputs outputs(job, paths);
    for (Observer* observer : outputs.observers()) observers.push_back(observer);
    if (rows) observers.push_back(&*rows);
    Result judged = job.run(observers);
    outputs.commit(judged, program);
    return judged;
  });
  py::dict answer;
  answer["json"] = text(result_json(result, job.options(), program));
  answer["text"] = text(summary_text(result, job.options(), program));
  answer["rows"] = rows ? py::object(rows->take()) : py::none();
  return answer;
}

py::tuple explain_job(const Job& job, const py::dict& given, LongCall& call) {
  const Question question = question_from(given);
  const auto folder = given["folder"].cast<std::string>();
  std::vector<std::filesystem::path> pictures;
  const std::vector<Explanation> explanations = call.run([&](const auto& observers) {
    std::vector<Explanation> found = explain(job, question, observers);
    pictures = write_explanation_pictures(job, found, folder);
    return found;
  });
  std::span<const std::filesystem::path> named;
  if (given["keeps_pictures"].cast<bool>()) named = pictures;
  return py::make_tuple(text(explanation_json(job, explanations, named)),
                        text(explanation_text(job, explanations, named)), pictures);
}

std::vector<Moment> cameras_of(const Job& job) {
  std::vector<Moment> cameras;
  for (int64_t frame = job.range().first; frame <= job.range().last; ++frame) {
    Moment moment = job.timeline().at(frame);
    for (View& view : moment.views) cameras.push_back({moment.time, {std::move(view)}});
  }
  return cameras;
}

}  // namespace

Question question_from(const py::dict& given) {
  Question question{.frame = given["frame"].cast<int64_t>(),
                    .view = given["view"].cast<std::optional<std::string>>(),
                    .object = given["object"].cast<std::optional<std::string>>(),
                    .cluster = given["cluster"].cast<std::optional<int64_t>>()};
  if (const auto pixel = given["pixel"].cast<std::optional<std::pair<int64_t, int64_t>>>()) {
    question.pixel = {pixel->first, pixel->second};
  }
  return question;
}

JobOptions job_options_from(const py::dict& given) {
  JobOptions options;
  const auto take = [&]<class Value>(const char* key, Value& value) {
    value = given[key].cast<Value>();
  };
  const auto is = [&](const char* key, std::string_view word) {
    return given[key].cast<std::string>() == word;
  };
  take("scene", options.scene);
  take("path", options.path);
  take("frames", options.timeline.frames);
  take("fps", options.timeline.fps);
  take("width", options.timeline.size.width);
  take("height", options.timeline.size.height);
  take("msaa", options.timeline.samples);
  take("jitter", options.timeline.jitter);
  take("render_scale", options.timeline.render_scale);
  take("roles", options.roles);
  take("recipes", options.recipes);
  take("own_recipes", options.own_recipes);
  take("overrides", options.overrides);
  take("verdicts", options.verdicts);
  take("device", options.device);
  take("min_efficiency", options.min_efficiency);
  take("baseline", options.baseline);
  take("write_baseline", options.write_baseline);
  if (is("up", "z")) options.timeline.up = UpAxis::z;
  if (is("unit", "cluster")) options.unit = Unit::cluster;
  if (is("truth", "fast")) options.truth = TruthKind::fast;
  if (is("backend", "vulkan")) options.backend = BackendKind::vulkan;
  if (const auto range = given["range"].cast<std::optional<std::pair<int64_t, int64_t>>>()) {
    options.range = {range->first, range->second};
  }
  return options;
}

void bind_job(py::module_& module) {
  py::class_<Job, std::shared_ptr<Job>>(module, "Job")
      .def(py::init(&open_job))
      .def("run", run_job)
      .def("explain", explain_job)
      .def("cameras", cameras_of, py::call_guard<py::gil_scoped_release>());
  module.def("read_result",
             [](const std::filesystem::path& file) { return text(read_result_json(file)); });
  module.def("result_summary", [](std::string_view json) { return text(summary_text(json)); });
  module.def("result_fragment", [](std::string_view json) { return text(result_fragment(json)); });
}

}  // namespace cull::python
