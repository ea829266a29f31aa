#pragma once

#include "libcull/analysis/job.h"
#include "libcull/analysis/standing.h"
#include "libcull/io/output_file.h"

namespace cull {

/// What the table's `cause` column holds.
std::string_view cause_cell(const Standing& standing);

/// Streams a CSV row for each recipe, frame, view and object, or for each of its clusters.
class TableWriter final : public Observer {
 public:
  /// The file must outlive this.
  TableWriter(OutputFile& file, Unit rows);

  void on_judged(const JudgedView& judged) override;

 private:
  OutputFile* file_;
  Unit rows_;
};

}  // namespace cull
