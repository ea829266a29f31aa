#pragma once

#include <optional>
#include <string>

#include "libcull/analysis/job.h"

namespace cull {

struct Pixel {
  int64_t x = 0;
  int64_t y = 0;
};

/// Which decision to explain. It has an object or a pixel.
struct Question {
  int64_t frame = 0;
  std::optional<std::string> view;    ///< By default the unnamed view, or else the first.
  std::optional<std::string> object;  ///< An id or a name.
  /// By default the one that lost the most pixels, or else shows the most.
  std::optional<int64_t> cluster;
  std::optional<Pixel> pixel;
};

/// Reads X,Y. Throws InputError.
Pixel parse_pixel(std::string_view text);

/// An id, or else the name of exactly one object. Throws InputError with the candidates.
uint32_t find_object(const Scene& scene, const std::string& id_or_name);

/// The view and the items that a question can mean.
class Subject {
 public:
  /// Throws InputError if the question names anything that the job lacks.
  Subject(const Job& job, const Items& items, const Question& question);

  [[nodiscard]] const std::string& view() const { return view_; }
  [[nodiscard]] uint32_t first_item() const { return first_item_; }
  [[nodiscard]] uint32_t end_item() const { return end_item_; }

  /// All that rays see at the question's pixel: false culls there, then opaque, then blended.
  [[nodiscard]] std::vector<uint32_t> items_at_pixel(const JudgedView& judged) const;
  /// Throws InputError if nothing shows at the question's pixel.
  [[nodiscard]] uint32_t choose_item(const JudgedView& judged) const;

 private:
  std::string view_;
  std::optional<Pixel> pixel_;
  uint32_t first_item_ = 0;
  uint32_t end_item_ = 0;
};

}  // namespace cull
