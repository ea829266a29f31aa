#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libcull/report/pictures/loss_figure.h"

namespace cull {

/// Watches a run, and makes its report.html: one file that needs no network.
class ReportPage final : public Observer {
 public:
  explicit ReportPage(const Job& job);
  ~ReportPage() override;

  void on_judged(const JudgedView& judged) override;
  void add(const pictures::PicturedPop& pictured);
  [[nodiscard]] std::string html(std::string_view result_json);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// For a notebook: the verdict, the comparison and the worst false culls, with no script.
std::string result_fragment(std::string_view result_json);

}  // namespace cull
