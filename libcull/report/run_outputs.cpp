#include "libcull/report/run_outputs.h"

#include <set>

#include "libcull/io/deferred_signals.h"
#include "libcull/report/pictures/run_pictures.h"
#include "libcull/report/result_json.h"
#include "libcull/report/table_writer.h"

namespace cull {

namespace {

/// A slip such as `--table walk.csv` must not cost the user an input, or one output another.
void check_distinct(const JobOptions& options, const OutputPaths& paths) {
  std::set<std::filesystem::path> taken;
  const auto take = [&](const std::filesystem::path& path) {
    std::error_code ignored;
    if (path.empty() || std::filesystem::is_character_file(path, ignored)) return true;
    return taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored))
        .second;
  };
  take(options.scene);
  take(options.path);
  for (const std::string& recipe : options.recipes) take(recipe);
  if (!paths.folder.empty()) take(paths.folder / "result.json");
  for (const std::filesystem::path& table : {paths.table, paths.cluster_table}) {
    if (!take(table))
      throw InputError("{}: this run already reads or writes that file", table.string());
  }
}

}  // namespace

RunOutputs::RunOutputs(const Job& job, OutputPaths paths) : job_(&job), paths_(std::move(paths)) {
  check_distinct(job.options(), paths_);
  if (!paths_.folder.empty()) {
    json_ = &files_.emplace_back(paths_.folder / "result.json");
    auto pictures = std::make_unique<pictures::RunPictures>(job, paths_.folder, files_);
    pictures_ = pictures.get();
    observers_.push_back(std::move(pictures));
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
  if (json_ != nullptr) json_->write(result_json(result, job_->options(), program));
  if (pictures_ != nullptr) pictures_->add_false_culls();
  for (OutputFile& file : files_) file.finish();
  const DeferredSignals deferred;
  for (OutputFile& file : files_) file.commit();
  if (pictures_ != nullptr) pictures_->remove_stale();
}

}  // namespace cull
