#include "libcull/report/capture_export.h"

namespace cull {

void CaptureExport::on_judged(const JudgedView& judged) {
  std::string stem = recipe_stems_.of(judged.recipe.name);
  if (!judged.frame.view.name.empty()) stem += "." + view_stems_.of(judged.frame.view.name);
  write_capture(capture_of(judged, style_), style_.container,
                folder_ / fmt::format("{}.{:04}", stem, judged.frame.frame));
}

}  // namespace cull
