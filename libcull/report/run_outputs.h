#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <vector>

#include "libcull/analysis/job.h"
#include "libcull/io/output_file.h"

namespace cull {

namespace pictures {
class RunPictures;
}
class ReportPage;

/// Where a run writes; empty for nowhere.
struct OutputPaths {
  std::filesystem::path folder;
  std::filesystem::path table;
  std::filesystem::path cluster_table;
  std::filesystem::path captures;  ///< Unlike the rest, each is written as its frame is judged.
  std::string capture_style;       ///< As `parse_capture_style` reads it.
};

/// The files of one run, the job's `write_baseline` among them. None appears or is replaced until
/// all are written.
class RunOutputs {
 public:
  /// Opens what it can at once, so that a path that cannot be written fails before the run.
  RunOutputs(const Job& job, OutputPaths paths);

  [[nodiscard]] std::vector<Observer*> observers() const;
  /// Also removes the pictures that an earlier run left in the folder.
  void commit(const Result& result, std::string_view program);

 private:
  const Job* job_;
  OutputPaths paths_;
  std::list<OutputFile> files_;
  OutputFile* json_ = nullptr;
  OutputFile* html_ = nullptr;
  OutputFile* junit_ = nullptr;
  OutputFile* baseline_ = nullptr;
  ReportPage* page_ = nullptr;
  pictures::RunPictures* pictures_ = nullptr;
  std::vector<std::unique_ptr<Observer>> observers_;
};

}  // namespace cull
