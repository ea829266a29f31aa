#include "tools/bench/table.h"

#include <fmt/format.h>

#include <sstream>

#include "libcull/report/text.h"

namespace cull::bench {
namespace {

/// To about three significant digits.
std::string on_scale(double value, const Scale& scale) {
  const double shown = value / scale.size;
  const int decimals = (shown < 100 ? 1 : 0) + (shown < 10 ? 1 : 0) + (shown < 1 ? 1 : 0);
  return fmt::format("{:.{}f} {}", shown, decimals, scale.symbol);
}

std::string hanging_paragraph(const std::string& text) {
  constexpr size_t kWidth = 100;
  std::string paragraph;
  std::string line = " ";
  std::istringstream words(text);
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + word.size() < kWidth) continue;
    paragraph += line + '\n';
    line = "   ";
  }
  return paragraph + line + '\n';
}

}  // namespace

Table::Table(std::string title)
    : title_(std::move(title)),
      cells_{{"", "ours", "peer", "", "ours/peer", "target, at most", ""}} {}

void Table::add(const Row& row) {
  const double figure = row.ours / row.peer.value_or(row.scale.size);
  std::vector<std::string>& cells = cells_.emplace_back(std::vector{
      row.name, on_scale(row.ours, row.scale), row.peer ? on_scale(*row.peer, row.scale) : "",
      row.peer_name, row.peer ? fmt::format("{:.2f}x", figure) : ""});
  if (!row.target) {
    if (!row.remark.empty()) cells.insert(cells.end(), {"", row.remark});
    return;
  }
  cells.push_back(row.peer ? fmt::format("{:.3g}x", *row.target)
                           : fmt::format("{} {}", *row.target, row.scale.symbol));
  cells.emplace_back(figure <= *row.target ? "met" : "MISSED");
}

void Table::explain(std::string_view rows, std::string_view method) {
  methods_ += hanging_paragraph(fmt::format("{}: {}", rows, method));
}

std::string Table::text() const {
  return fmt::format("\n{}\n\n{}\n{}", title_, aligned_table(cells_, "lrrlrrl"), methods_);
}

}  // namespace cull::bench
