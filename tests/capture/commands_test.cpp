#include "tests/capture/captures.h"
#include "tests/cli/command.h"

namespace cull::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using Capturing = Command;

/// The first command that a report suggests.
std::string suggested_command(const std::string& report) {
  const size_t start = report.rfind('\n', report.find(" explain ")) + 1;
  return report.substr(start, report.find('\n', start) - start);
}

TEST_F(Capturing, JudgesItsOwnTableTheSame) {
  const nlohmann::json own =
      cullcheck(std::string("run") + kLevel + "--set mip.offset=-1 --table t.csv --json")
          .json()["recipes"][0];
  const Finished again = cullcheck(std::string("run") + kLevel + "--verdicts t.csv --json");
  EXPECT_EQ(again.code, 1);
  for (const char* key :
       {"drawn", "occluded", "false_culls", "false_cull_pixels", "missed_culls"}) {
    EXPECT_EQ(again.json()["recipes"][0][key], own[key]) << key;
  }
  const Finished explained =
      shell(suggested_command(cullcheck(std::string("run") + kLevel + "--verdicts t.csv").out));
  EXPECT_EQ(explained.code, 1);
  EXPECT_THAT(explained.out, HasSubstr("unjustified"));
}

TEST_F(Capturing, ExportsAuditsAndExplains) {
  ASSERT_EQ(
      cullcheck(std::string("run") + kLevel + "--range 1..1 --capture bad --set mip.offset=-1")
          .code,
      1);
  const Finished failed = cullcheck("audit bad/two-phase.0001/capture.toml --out out");
  EXPECT_EQ(failed.code, 1);
  EXPECT_THAT(failed.out, HasSubstr("does not prove the object visible"));
  EXPECT_EQ(nlohmann::json::parse(contents_of(folder.path() / "out/audit.json"))["unjustified"],
            nlohmann::json({"=1+1 a,\"b\""}));
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "out/audit.unjustified-1.png"));
  EXPECT_EQ(shell(suggested_command(failed.out)).code, 1);
  const nlohmann::json story = cullcheck("explain bad/two-phase.0001 --pixel 5,21 --json").json();
  EXPECT_EQ(story["judgement"], "unjustified");
  EXPECT_EQ(story["pixels"], 4);
  EXPECT_EQ(cullcheck("explain bad/two-phase.0001 --pixel 5,21 --recipe tight").code, 2);

  ASSERT_EQ(cullcheck(std::string("run") + kLevel + "--range 1..1 --capture good").code, 0);
  EXPECT_EQ(cullcheck("audit good/two-phase.0001 --out out").code, 0);
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "out/audit.unjustified-1.png"));
  // Depth read backwards hides everything, which must not pass.
  ASSERT_EQ(shell("sed -i s/reverse/standard/ good/*/capture.toml").code, 0);
  EXPECT_EQ(cullcheck("audit good/two-phase.0001").code, 2);
}

// The GPU's own occlusion queries decide what is drawn, so the audit must agree with every one.
TEST_F(Capturing, AuditsARealRenderDocCapture) {
  const std::filesystem::path program =
      std::filesystem::path(CULLCHECK_PROGRAM).replace_filename("cull_captured_program");
  if (!std::filesystem::exists(program) ||
      shell("/usr/bin/python3 -c 'import renderdoc'").code != 0) {
    GTEST_SKIP() << "needs librenderdoc-dev and python3-renderdoc";
  }
  const auto audit = [&](const std::string& arguments) {
    const std::string tools = shell_word(CULLCHECK_SOURCE "/tools/renderdoc");
    const Finished exported =
        shell(fmt::format("ENABLE_VULKAN_RENDERDOC_CAPTURE=1 {0} \"$PWD/frame\" {1} && "
                          "{2}/export_capture.py frame_capture.rdc "
                          "{2}/template.toml --event 107 >&2 && rm frame_capture.rdc",
                          shell_word(program.string()), arguments, tools));
    EXPECT_EQ(exported.code, 0) << exported.err;
    return std::pair(exported.out, cullcheck("audit capture --json").json());
  };
  const nlohmann::json sound = audit("129 1").second;  // VK_FORMAT_D24_UNORM_S8_UINT.
  EXPECT_EQ(sound["passed"], true);
  EXPECT_EQ(sound["missed"].size(), 0U);
  EXPECT_GT(sound["occluded"], 20);
  const auto [planted, faulty] = audit("126 1 plant");  // VK_FORMAT_D32_SFLOAT.
  EXPECT_THAT(faulty["unjustified"].get<std::vector<std::string>>(), Contains(planted));
}

}  // namespace
}  // namespace cull::testing
