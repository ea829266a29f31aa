#include "libcull/io/csv_writer.h"

namespace cull {
namespace {

/// Looks past apostrophes, so that text which only seems guarded comes back unchanged too.
bool needs_formula_guard(std::string_view text) {
  const size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(text[first]);
}

}  // namespace

void append_csv_text(std::string& row, std::string_view text) {
  // Some locales split at semicolons, and readers trim the spaces around an unquoted cell.
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos ||
                      text.starts_with(' ') || text.ends_with(' ');
  if (quoted) row += '"';
  if (needs_formula_guard(text)) row += '\'';
  for (const char character : text) {
    if (character == '"') row += '"';
    row += character;
  }
  if (quoted) row += '"';
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_formula_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace cull
