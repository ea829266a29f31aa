#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cull {

/// 1234567 as 1,234,567.
std::string grouped(uint64_t number);
/// "1 frame", "1,200 frames".
std::string counted(uint64_t number, std::string_view noun);
std::string percent(double share);

/// With control characters written as escapes, so that a name cannot steer a terminal.
std::string printable(std::string_view text);
/// As one word of a shell command.
std::string shell_word(std::string_view text);

/// Lines of columns. Each letter of `alignments` is `l` or `r`.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows,
                          std::string_view alignments, std::string_view indent = "  ");

}  // namespace cull
