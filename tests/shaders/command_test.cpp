#include "tests/cli/command.h"

#include "tests/shaders/examples.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ShaderCommand : public Command {
 protected:
  [[nodiscard]] std::string recipe(const std::string& file) const {
    return " --recipe " + shell_word((examples.folder.path() / file).string());
  }
  static std::string device() {
    const char* gpu = std::getenv("CULLCHECK_TEST_GPU");
    return " --device " + shell_word(gpu != nullptr ? gpu : "llvmpipe");
  }

  ShaderExamples examples;
};

TEST_F(ShaderCommand, ACounterexampleFailsRunUntilTheShaderIsMended) {
  examples.replace("sphere/hiz.glsl", "ceil(log2(", "ROUND(log2(");
  const std::string sphere = recipe("sphere/recipe.toml") + device();
  const Finished proof = cullcheck(
      "prove --size 101x59 --static --out broken --json --set shader.defines=ROUND=floor" + sphere);
  ASSERT_EQ(proof.code, 1) << proof.err;
  const nlohmann::json finding = proof.json()["findings"][0];
  EXPECT_EQ(finding["mend"].size(), 0);
  const Finished replay = shell(finding["command"].get<std::string>() + " --json");
  EXPECT_EQ(replay.code, 1) << replay.err;
  EXPECT_EQ(replay.json()["recipes"][0]["false_cull_causes"].begin().key(), "footprint");

  const std::string scene = " broken/scene.gltf --path broken/path.csv --backend vulkan" + sphere;
  EXPECT_EQ(cullcheck("run --set shader.defines=ROUND=ceil" + scene).code, 0);
  EXPECT_THAT(
      cullcheck("explain --frame 0 --object victim --set shader.defines=ROUND=floor" + scene).out,
      AllOf(HasSubstr("footprint"), ::testing::ContainsRegex("reads +level [0-9], texels")));
}

TEST_F(ShaderCommand, TheKernelHeadersGiveTheVerdictsOfTwoPhaseInBothLanguages) {
  const Finished run =
      cullcheck("run rooms --size 160x90 --frames 3 --json --backend vulkan --recipe two-phase" +
                recipe("kernels/glsl.toml") + recipe("kernels/hlsl.toml") + device());
  ASSERT_EQ(run.code, 0) << run.err;
  const nlohmann::json recipes = run.json()["recipes"];
  EXPECT_GT(recipes[0]["occluded"], 100);
  for (const char* count : {"drawn", "occluded", "missed_culls"}) {
    EXPECT_EQ(recipes[1][count], recipes[0][count]) << count;
    EXPECT_EQ(recipes[2][count], recipes[0][count]) << count;
  }
}

TEST_F(ShaderCommand, AShaderThatDoesNotEndIsTimedOut) {
  // Seconds of work on a GPU, where an endless loop would outlive the test.
  folder.write("slow.toml", "shader.test = 'slow.glsl'");
  folder.write("slow.glsl", R"(bool cull_is_visible(CullBound bound) {
    float x = bound.radius;
    for (int i = 0; i < 100000000; ++i) x = sin(x) + 1;
    return x > 0;
  })");
  const Finished run =
      cullcheck(std::string("run") + kLevel +
                "--recipe slow.toml --backend vulkan --set shader.timeout=0.001" + device());
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, HasSubstr("slow.glsl: it timed out"));
  if (std::getenv("CULLCHECK_TEST_GPU") != nullptr) return;
  EXPECT_THAT(cullcheck("prove --recipe slow.toml" + device()).err,
              HasSubstr("slow.glsl: it timed out"));
}

TEST_F(ShaderCommand, APythonCallbackNeedsThePythonCommand) {
  const Finished proof = cullcheck("prove" + recipe("boxes/recipe.toml"));
  EXPECT_EQ(proof.code, 2);
  EXPECT_THAT(proof.err, HasSubstr("python -m cullcheck"));
}

}  // namespace
}  // namespace cull::testing
