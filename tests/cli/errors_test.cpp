#include <gmock/gmock.h>

#include <algorithm>

#include "tests/cli/command.h"

namespace cull::testing {
namespace {

class Failure : public Command {
 protected:
  static constexpr const char* kOutputs = " --out out --table out/table.csv ";

  Failure() {
    EXPECT_EQ(cullcheck(std::string("run") + kLevel + kOutputs).code, 0);
    folder.write("cut.glb", contents_of(folder.path() / "level.glb").substr(0, 500));
    folder.write("level.usd", "#usda 1.0");
    folder.write("away.csv", "time,eye_x,eye_y,eye_z,target_x,target_y,target_z\n0,0,0,0,0,0,1\n");
    before = every_file();
  }

  void expect_refusal(const std::string& arguments, int code, const std::string& words,
                      const std::string& prefix = "") {
    const Finished run = cullcheck("run " + arguments + kOutputs, prefix);
    EXPECT_EQ(run.code, code) << arguments;
    EXPECT_THAT(run.err, ::testing::HasSubstr(words)) << arguments;
    EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
    EXPECT_EQ(run.out, "");
    EXPECT_TRUE(every_file() == before) << arguments;
  }

  const std::string level = kLevel;
  std::map<std::filesystem::path, std::string> before;
};

TEST_F(Failure, OfInputGivesOneMessageAndKeepsEarlierOutput) {
  expect_refusal("gone.glb", 2, "gone.glb");
  expect_refusal("cut.glb", 2, "cut.glb");
  expect_refusal("level.usd", 2, "level.usd");
  expect_refusal("level.glb --path gone.csv", 2, "gone.csv");
  expect_refusal("level.glb --path away.csv --size 64x64", 2, "nothing was tested");
  expect_refusal(level + "--set mip.ofset=1", 2, "'mip.offset'");
  expect_refusal(level + "--recipe two-phaze", 2, "'two-phase'");
  expect_refusal(level + "--recipe gone.toml", 2, "gone.toml");
  expect_refusal(level + "--range 1..2", 2, "0..1");
  expect_refusal(level + "--min-efficiency 70", 2, "0 to 1");
  expect_refusal(level + "--backend metal", 2, "metal");
  expect_refusal(level + "--sise 3", 2, "--sise");
  expect_refusal("level.glb --size 0x9", 2, "WIDTHxHEIGHT");
  expect_refusal(level + "--cluster-table walk.csv", 2, "walk.csv");
  expect_refusal(level + "--cluster-table out/table.csv", 2, "table.csv");
}

TEST_F(Failure, ComesBeforeAFileOfAChainIsReplaced) {
  folder.write("mine.toml", "mip.fit = 3");
  before = every_file();
  expect_refusal(level + "--recipe software+mine.toml --cluster-table mine.toml", 2, "mine.toml");
}

TEST_F(Failure, IsNotCausedByAFolderNamedAsAChain) {
  folder.write("software+tight/result.json", "");
  EXPECT_EQ(cullcheck("run" + level + "--recipe software+tight").code, 0);
}

TEST_F(Failure, OfVulkanIsNeverHidden) {
  expect_refusal(level + "--backend vulkan", 3, "no Vulkan driver",
                 "VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none");
  expect_refusal(level + "--backend vulkan --device voodoo", 2, "the devices are");
}

TEST_F(Failure, PastALimitComesBeforeAnyLargeAllocation) {
  const std::string small_memory = "ulimit -d 200000;";
  expect_refusal("level.glb --size 8193x8192", 2, "limit of 8192", small_memory);
  expect_refusal(level + "--frames 1048577", 2, "limit of 1048576", small_memory);
  expect_refusal("level.glb --path walk.csv --size 8192x8192 --msaa 16", 2, "limit of",
                 small_memory);
  expect_refusal("level.glb --path walk.csv --size 8192x8192 --backend vulkan --device llvmpipe", 2,
                 "maxStorageBufferRange", "ulimit -d 400000;");
  expect_refusal("level.glb --path walk.csv --size 8192x8192", 3, "out of memory", small_memory);
}

TEST_F(Failure, OfTheDiskLeavesNothingHalfWritten) {
  expect_refusal(level + "--frames 300", 3, "table.csv", "ulimit -f 8;");
}

TEST_F(Failure, ByCtrlCLeavesNothingHalfWritten) {
  // The first line of progress shows that the run is under way.
  const Finished run =
      shell("mkfifo progress; env --default-signal=INT " + shell_word(CULLCHECK_PROGRAM) + " run" +
            level + kOutputs +
            "--frames 1000000 2>progress & { read line; kill -INT $!; cat; } <progress; wait $!");
  EXPECT_EQ(run.code, 130);
  EXPECT_TRUE(every_file() == before);
}

}  // namespace
}  // namespace cull::testing
