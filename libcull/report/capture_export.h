#pragma once

#include <filesystem>

#include "libcull/analysis/audit/frame_capture.h"
#include "libcull/report/pictures/file_stems.h"

namespace cull {

/// Writes a capture of every view that is judged, as it comes: FOLDER/RECIPE[.VIEW].FRAME/.
class CaptureExport final : public Observer {
 public:
  /// `style` is as `parse_capture_style` reads it.
  CaptureExport(std::filesystem::path folder, std::string_view style)
      : folder_(std::move(folder)), style_(parse_capture_style(style)) {}

  void on_judged(const JudgedView& judged) override;

 private:
  std::filesystem::path folder_;
  CaptureStyle style_;
  pictures::FileStems recipe_stems_;
  pictures::FileStems view_stems_;
};

}  // namespace cull
