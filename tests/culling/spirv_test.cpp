// Lavapipe gives the CPU's bits for shaders that real GPUs do not, so check the code itself.
#include <gtest/gtest.h>

#include <set>

#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {

// Numbers from the SPIR-V and GLSL.std.450 specifications.
constexpr uint32_t kOpExtInst = 12;
constexpr uint32_t kOpDecorate = 71;
constexpr uint32_t kNoContraction = 42;
const std::set<uint32_t> kRoundedOps{129, 131, 133};  // FAdd, FSub, FMul.
const std::set<uint32_t> kInexactOps{127, 136, 140, 141, 142,
                                     144, 145, 146, 148};               // FNegate, FDiv to Dot.
const std::set<uint32_t> kExactExtendedOps{4, 37, 39, 40, 42, 43, 45};  // abs, min, max, clamp.

TEST(Spirv, HasOnlyFloatArithmeticThatEveryDeviceRoundsAlike) {
  for (const Shader shader : {Shader::reduce, Shader::test}) {
    const std::span<const uint32_t> code = spirv_of(shader);
    std::set<uint32_t> precise;
    int rounded = 0;
    for (size_t at = 5; at < code.size(); at += code[at] >> 16) {
      const uint32_t op = code[at] & 0xFFFF;
      EXPECT_FALSE(kInexactOps.contains(op)) << "opcode " << op;
      if (op == kOpDecorate && code[at + 2] == kNoContraction) precise.insert(code[at + 1]);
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
