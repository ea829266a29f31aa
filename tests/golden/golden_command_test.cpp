#include <gmock/gmock.h>

#include "tests/cli/command.h"

namespace cull::testing {
namespace {

class GoldenCommand : public Command {
 protected:
  static constexpr const char* kCase =
      "scene = '../level.glb'\npath = '../walk.csv'\nsize = '64x64'\n";

  GoldenCommand() { write_case(""); }

  void write_case(const std::string& more) { folder.write("cases/slit.toml", kCase + more); }

  void expect(const std::string& arguments, int code, const std::string& text) const {
    const Finished finished = cullcheck("golden " + arguments);
    EXPECT_EQ(finished.code, code) << finished.out << finished.err;
    EXPECT_THAT(code < 2 ? finished.out : finished.err, ::testing::HasSubstr(text));
  }
};

TEST_F(GoldenCommand, AMissingGoldenFailsUntilItIsAccepted) {
  const auto before = every_file();
  expect("check cases", 1, "missing  slit");
  EXPECT_EQ(every_file(), before);
  expect("accept cases", 0, "created  slit");
  expect("check cases", 0, "PASS");
  expect("accept cases", 0, "same     slit");
}

TEST_F(GoldenCommand, AChangeFailsWithPicturesElsewhereAndTheGoldensUntouched) {
  expect("accept cases", 0, "created");
  write_case("set = ['mip.offset=-1']");
  const auto before = every_file();
  expect("check cases --out failed", 1, R"(object 2 '=1+1 a,"b"', was drawn and is occluded)");
  for (const std::string side : {"expected", "actual", "difference"}) {
    EXPECT_TRUE(std::filesystem::remove(folder.path() / ("failed/slit/verdicts-" + side + ".png")));
  }
  std::filesystem::remove_all(folder.path() / "failed");
  EXPECT_EQ(every_file(), before);

  EXPECT_EQ(cullcheck("golden check cases --json").json()["cases"][0]["status"], "differs");
  expect("accept cases", 0, "updated  slit");
  expect("check cases", 0, "PASS");
}

TEST_F(GoldenCommand, AGoldenWithoutACaseFailsUntilAcceptingRemovesIt) {
  folder.write("cases/other.toml", kCase);
  const auto foreign = folder.write("cases/notes.golden", "another tool's");
  expect("accept cases", 0, "2 goldens changed");
  std::filesystem::remove(folder.path() / "cases/other.toml");
  expect("check cases", 1, "stale    other");
  expect("check cases --case slit", 0, "PASS");
  expect("check cases --case slat", 2, "did you mean 'slit'");
  expect("accept cases", 0, "removed  other");
  expect("check cases", 0, "PASS");
  EXPECT_TRUE(std::filesystem::exists(foreign));

  std::filesystem::remove(folder.path() / "cases/slit.toml");
  expect("check cases", 2, "holds no case");
  expect("accept cases", 2, "holds no case");
  expect("check nowhere", 2, "cannot list");
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "cases/slit.golden"));
}

TEST_F(GoldenCommand, ARecipeMayLieBesideItsCaseAndCasesInSubfolders) {
  folder.write("cases/deep/mine.toml", "extends = 'mobile'");
  folder.write("cases/deep/phone.toml",
               "\xEF\xBB\xBFscene = '..\\..\\level.glb'\r\npath = '../../walk.csv'\r\n"
               "size = [64, 64]\r\nrecipe = 'mine.toml'\r\n");
  expect("accept cases", 0, "created  deep/phone\ncreated  slit\n\n");
}

TEST_F(GoldenCommand, AChainMayHoldAFileBesideItsCase) {
  folder.write("cases/a+b.toml", "extends = 'mobile'");
  write_case("recipe = 'software+a+b.toml'");
  expect("accept cases", 0, "created  slit");
}

TEST_F(GoldenCommand, BadCasesAndNewerFormatsAreRefused) {
  for (const auto& [line, message] : std::map<std::string, std::string>{
           {"frmes = 2", "line 4: frmes: a case has no such key; did you mean 'frames'?"},
           {"frames = 2.5", "line 4: frames: it takes a whole number"},
           {"set = ['mip.fit=1']", "line 4: set: mip.fit cannot be '1'"},
           {"range = [0, 9]", "slit.toml: the range 0..9"},
           {"format = 2\nnovelty = 1", "format 1 only"}}) {
    write_case(line);
    expect("accept cases", 2, message);
  }
  write_case("");
  folder.write("cases/slit.golden", "cullcheck golden 2\n");
  const auto before = every_file();
  expect("check cases", 2, "is golden format 2");
  expect("accept cases", 2, "is golden format 2");
  EXPECT_EQ(every_file(), before);
}

}  // namespace
}  // namespace cull::testing
