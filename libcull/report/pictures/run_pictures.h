#pragma once

#include <filesystem>
#include <list>
#include <set>

#include "libcull/analysis/job.h"
#include "libcull/io/output_file.h"
#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/file_stems.h"
#include "libcull/report/pictures/loss_figure.h"

namespace cull::pictures {

/// Pictures the middle frame of a run as it passes, and the worst false culls at the end.
class RunPictures final : public Observer {
 public:
  /// Each picture joins `files`, uncommitted. They and the job must outlive this.
  RunPictures(const Job& job, std::filesystem::path folder, std::list<OutputFile>& files);

  void on_judged(const JudgedView& judged) override;
  /// Takes as many of each recipe as the summary lists.
  void add(const PicturedPop& pictured);

  /// Removes the pictures of earlier runs that this one has not replaced, and no other file.
  void remove_stale() const;

 private:
  using NamedFigures = std::vector<std::pair<std::string, Figure>>;

  void write(const NamedFigures& figures);

  const Job* job_;
  std::filesystem::path folder_;
  std::list<OutputFile>* files_;
  FileStems recipe_stems_;
  FileStems view_stems_;
  size_t views_pictured_ = 0;
  std::set<std::string> written_;
};

}  // namespace cull::pictures
