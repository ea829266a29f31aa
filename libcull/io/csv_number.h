#pragma once

#include <optional>
#include <string_view>

namespace cull {

/// Without spaces at either end, no-break ones included.
std::string_view trim_cell(std::string_view cell);

/// Reads numbers as any locale writes them: 1234.5, 1234,5, 1,234.5, 1.234,5 or 1 234,5. Only a
/// number such as 1,234 has two meanings, and the others in its file settle which.
class NumberStyle {
 public:
  struct Reading {
    std::optional<double> value;
    bool ambiguous = false;  ///< Why there is no value.
  };

  explicit NumberStyle(char cell_separator) : cell_separator_(cell_separator) {}

  void learn_from(std::string_view cell);
  /// False if no cell of a line without quotes could teach anything new. Quick, but not exact.
  [[nodiscard]] bool may_learn_from_line(std::string_view line) const;
  [[nodiscard]] Reading read(std::string_view cell) const;

 private:
  /// What a point or a comma has been seen to do.
  struct Uses {
    bool decimal = false;
    bool thousands = false;
  };

  char cell_separator_;
  Uses point_;
  Uses comma_;
};

}  // namespace cull
