// Lavapipe gives the CPU's bits for shaders that real GPUs do not, so check the code itself.
#include <gtest/gtest.h>

#include <set>

#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {

// Numbers from the SPIR-V and GLSL.std.450 specifications.
constexpr uint32_t kOpExtInst = 12;
constexpr uint32_t kOpTypeFloat = 22;
constexpr uint32_t kOpDecorate = 71;
constexpr uint32_t kOpFDiv = 136;
constexpr uint32_t kNoContraction = 42;
const std::set<uint32_t> kRoundedOps{129, 131, 133, kOpFDiv};  // FAdd, FSub, FMul.
const std::set<uint32_t> kInexactOps{127, 140, 141, 142,
                                     144, 145, 146, 148};  // FNegate, FRem to Dot.
// abs, floor, min, max, clamp, and the search for a bit.
const std::set<uint32_t> kExactExtendedOps{4, 8, 37, 38, 39, 40, 41, 42, 43, 45, 73, 74};

TEST(Spirv, HasOnlyFloatArithmeticThatEveryDeviceRoundsAlike) {
  for (const Shader shader :
       {Shader::reduce, Shader::test, Shader::set_up, Shader::clip, Shader::fill}) {
    const std::span<const uint32_t> code = spirv_of(shader);
    std::set<uint32_t> precise;
    uint32_t double_type = 0;
    int rounded = 0;
    for (size_t at = 5; at < code.size(); at += code[at] >> 16) {
      const uint32_t op = code[at] & 0xFFFF;
      EXPECT_FALSE(kInexactOps.contains(op)) << "opcode " << op;
      if (op == kOpDecorate && code[at + 2] == kNoContraction) precise.insert(code[at + 1]);
      if (op == kOpTypeFloat && code[at + 2] == 64) double_type = code[at + 1];
      if (op == kOpFDiv) {
        EXPECT_EQ(code[at + 1], double_type) << "only `quotient` may divide";
      }
      if (op == kOpExtInst) {
        EXPECT_TRUE(kExactExtendedOps.contains(code[at + 4]))
            << "extended instruction " << code[at + 4];
      }
      if (!kRoundedOps.contains(op)) continue;
      ++rounded;
      EXPECT_TRUE(precise.contains(code[at + 2])) << "result " << code[at + 2] << " could be fused";
    }
    EXPECT_GT(rounded, 20);
  }
}

}  // namespace
}  // namespace cull::vulkan
