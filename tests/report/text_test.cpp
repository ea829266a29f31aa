#include "libcull/report/text.h"

#include <gtest/gtest.h>

namespace cull {
namespace {

TEST(Text, EscapesWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
  EXPECT_EQ(printable("\xC2\x9B \xE2\x80\xAE \xE2\x80\xAC"),
            "\\xc2\\x9b \\xe2\\x80\\xae \\xe2\\x80\\xac");
  EXPECT_EQ(printable("Tür … ❤"), "Tür … ❤");
}

TEST(Text, QuotesOnlyWhatAShellWouldRead) {
  EXPECT_EQ(shell_word("mip.offset=-1"), "mip.offset=-1");
  EXPECT_EQ(shell_word("it's $(a)"), "'it'\\''s $(a)'");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("Tür"), "'Tür'");
  EXPECT_EQ(shell_word("T\xFCr"), "'T'$'\\xfc''r'");
}

}  // namespace
}  // namespace cull
