#include "libcull/report/run_outputs.h"

#include <set>

#include "libcull/analysis/baseline/baseline.h"
#include "libcull/io/deferred_signals.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/report/capture_export.h"
#include "libcull/report/html/report_page.h"
#include "libcull/report/junit_xml.h"
#include "libcull/report/pictures/run_pictures.h"
#include "libcull/report/result_json.h"
#include "libcull/report/table_writer.h"

namespace cull {

namespace {

constexpr const char* kJsonName = "result.json";
constexpr const char* kHtmlName = "report.html";
constexpr const char* kJunitName = "junit.xml";

/// A slip such as `--table walk.csv` must not cost the user an input, or one output another.
void check_distinct(const Job& job, const OutputPaths& paths) {
  const JobOptions& options = job.options();
  std::set<std::filesystem::path> taken;
  const auto take = [&](const std::filesystem::path& path) {
    std::error_code ignored;
    if (path.empty() || std::filesystem::is_character_file(path, ignored)) return true;
    return taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored))
        .second;
  };
  take(options.scene);
  take(options.path);
  for (const std::string& recipe : options.recipes) {
    if (options.own_recipes.contains(recipe)) continue;
    for (const std::string_view source : recipe_sources(recipe)) take(source);
  }
  for (const Recipe& recipe : job.recipes()) {
    for (const Setting& setting : all_settings()) {
      if (setting.kind == Setting::Kind::path) take(setting.text(recipe));
    }
  }
  take(options.verdicts);
  take(options.baseline);
  std::vector<std::filesystem::path> outputs{paths.table, paths.cluster_table,
                                             options.write_baseline};
  if (!paths.folder.empty()) {
    for (const char* name : {kJsonName, kHtmlName, kJunitName})
      outputs.push_back(paths.folder / name);
  }
  // A run that failed would pass the next time.
  if (!options.baseline.empty() && options.baseline == options.write_baseline) {
    throw InputError("{}: to accept this run's false culls, leave out --baseline",
                     options.baseline);
  }
  for (const std::filesystem::path& output : outputs) {
    if (!take(output))
      throw InputError("{}: this run already reads or writes that file", output.string());
  }
}

}  // namespace

RunOutputs::RunOutputs(const Job& job, OutputPaths paths) : job_(&job), paths_(std::move(paths)) {
  check_distinct(job, paths_);
  if (!paths_.folder.empty()) {
    json_ = &files_.emplace_back(paths_.folder / kJsonName);
    html_ = &files_.emplace_back(paths_.folder / kHtmlName);
    junit_ = &files_.emplace_back(paths_.folder / kJunitName);
    auto page = std::make_unique<ReportPage>(job);
    page_ = page.get();
    observers_.push_back(std::move(page));
    auto pictures = std::make_unique<pictures::RunPictures>(job, paths_.folder, files_);
    pictures_ = pictures.get();
    observers_.push_back(std::move(pictures));
  }
  if (const std::string& path = job.options().write_baseline; !path.empty()) {
    baseline_ = &files_.emplace_back(path);
  }
  if (!paths_.captures.empty()) {
    observers_.push_back(std::make_unique<CaptureExport>(paths_.captures, paths_.capture_style));
  }
  for (const auto& [path, rows] :
       {std::pair(paths_.table, Unit::object), {paths_.cluster_table, Unit::cluster}}) {
    if (!path.empty())
      observers_.push_back(std::make_unique<TableWriter>(files_.emplace_back(path), rows));
  }
}

std::vector<Observer*> RunOutputs::observers() const {
  std::vector<Observer*> observers;
  observers.reserve(observers_.size());
  for (const auto& observer : observers_) observers.push_back(observer.get());
  return observers;
}

void RunOutputs::commit(const Result& result, std::string_view program) {
  if (json_ != nullptr) {
    pictures::picture_pops(*job_, result, RecipeResult::kMostListed,
                           [&](const pictures::PicturedPop& pictured) {
                             pictures_->add(pictured);
                             page_->add(pictured);
                           });
    const std::string json = result_json(result, job_->options(), program);
    json_->write(json);
    html_->write(page_->html(json));
    junit_->write(junit_xml(json));
  }
  if (baseline_ != nullptr) baseline_->write(baseline_text(*result.recorded));
  for (OutputFile& file : files_) file.finish();
  const DeferredSignals deferred;
  for (OutputFile& file : files_) file.commit();
  if (pictures_ != nullptr) pictures_->remove_stale();
}

}  // namespace cull
