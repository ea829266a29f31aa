#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/controls.h"
#include "tests/shaders/examples.h"

namespace cull::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ShaderWiring : public ::testing::Test, protected ShaderExamples {
 protected:
  [[nodiscard]] std::string refusal(const std::string& file,
                                    const std::vector<std::string>& overrides = {}) const {
    return refusal_of([&] {
      ShaderRig rig(load(file, overrides));
      check_controls(rig);
    });
  }

  [[nodiscard]] std::string refusal_of_adapter(std::string_view text) const {
    folder.write("own.glsl", text);
    folder.write("own.toml", "shader.test = 'own.glsl'");
    return refusal("own.toml");
  }

  /// Of a whole shader that is driven like boxes.hlsl.
  [[nodiscard]] std::string refusal_of_pass(std::string_view text,
                                            const std::string& file = "own.comp") const {
    folder.write(file, text);
    folder.write("own.toml", "[[shader.pass]]\nfile = '" + file + "'");
    return refusal("own.toml");
  }
};

TEST_F(ShaderWiring, TheExamplesPassTheirControlsWithVulkanUsedRightly) {
  validates = true;
  for (const char* file : {"sphere/recipe.toml", "boxes/recipe.toml", "bits/recipe.toml"})
    EXPECT_EQ(refusal(file), kNotRefused);
}

TEST_F(ShaderWiring, AWrongConventionIsRefusedWithTheRightOne) {
  const auto advice = [&](const std::vector<std::string>& wrong) {
    return refusal("sphere/recipe.toml", wrong);
  };

  EXPECT_THAT(advice({"depth.encoding=standard"}),
              HasSubstr("passes with depth.encoding=reverse."));
  EXPECT_THAT(advice({"shader.forward=plus-z"}), HasSubstr("passes with shader.forward=minus-z."));
  EXPECT_THAT(advice({"shader.vectors=row", "shader.clip_depth=minus-one-to-one"}),
              HasSubstr("shader.vectors=column and shader.clip_depth=zero-to-one"));
  replace("sphere/adapter.glsl", "cull.uv_scale", "vec2(1)");
  EXPECT_THAT(advice({"pyramid.base=native", "shader.reduce="}),
              HasSubstr("passes with pyramid.base=power-of-two"));
}

TEST_F(ShaderWiring, AShaderThatCullsNothingNeverPasses) {
  folder.write("own.glsl", "bool cull_is_visible(CullBound b) { return true; }");
  folder.write("own.toml", "shader.test = 'own.glsl'");
  EXPECT_THAT(refusal("own.toml", {"shader.trust_wiring=true"}), HasSubstr("drew 12 of 12 hidden"));
  replace("sphere/adapter.glsl", "return is_sphere", "return !is_sphere");
  EXPECT_THAT(refusal("sphere/recipe.toml"), HasSubstr("inverted"));
}

TEST_F(ShaderWiring, ARecipeThatDoesNotFitItsShaderIsRefused) {
  EXPECT_THAT(refusal("bits/recipe.toml", {"shader.sampler="}),
              HasSubstr("set shader.sampler to what the engine binds to pyramid"));
  EXPECT_THAT(refusal("bits/recipe.toml", {"shader.persistent=Visible"}),
              HasSubstr("a buffer that no pass uses"));
  EXPECT_THAT(refusal("bits/recipe.toml", {"shader.persistent="}),
              HasSubstr("its early phase draws nothing"));

  EXPECT_THAT(refusal("bits/recipe.toml", {"schedule.final_test=true"}),
              HasSubstr("schedule.final_test=false"));
}

TEST_F(ShaderWiring, IncludesAreFoundAsEnginesWriteThem) {
  const std::string header = contents_of(folder.path() / "sphere/hiz.glsl");
  std::filesystem::remove(folder.path() / "sphere/hiz.glsl");
  EXPECT_THAT(refusal("sphere/recipe.toml"),
              AllOf(HasSubstr("adapter.glsl:2"), HasSubstr("hiz.glsl")));
  folder.write("an engine/hiz.glsl",
               "\xEF\xBB\xBF#include \"lib\\once.h\"\r\n#include <lib/once.h>\r\n");
  folder.write("an engine/lib/once.h", "#pragma once\n#if !HAS_HIZ\n#error\n#endif\n" + header);
  replace("sphere/recipe.toml", "[shader]",
          "[shader]\ninclude = ['../an engine']\ndefines = { HAS_HIZ = 1 }");
  replace("sphere/adapter.glsl", "// All", "#version 450\n//");
  EXPECT_EQ(refusal("sphere/recipe.toml"), kNotRefused);
  EXPECT_EQ(ShaderSet::of(load("sphere/recipe.toml"))->files.contents().size(), 3);

  folder.write("an engine/lib/once.h", "\n\nfloat x = y;");
  EXPECT_THAT(refusal("sphere/recipe.toml"), AllOf(HasSubstr("once.h:3"), HasSubstr("'y'")));
  folder.write("an engine/lib/once.h", "#include \"once.h\"\n");
  EXPECT_THAT(refusal("sphere/recipe.toml"), HasSubstr("nested"));
  folder.write("an engine/lib/once.h", std::string_view("\xFF\xFE#\0", 4));
  EXPECT_THAT(refusal("sphere/recipe.toml"), HasSubstr("UTF-16"));
}

TEST_F(ShaderWiring, WhatTheDeviceLacksIsNamedBeforeAnyDispatch) {
  EXPECT_THAT(
      refusal_of_pass("layout(push_constant) uniform P { vec4 v[1024]; }; buffer B { vec4 b; };"
                      "void main() { b = v[1023]; }"),
      HasSubstr("maxPushConstantsSize of 16384"));
  EXPECT_THAT(
      refusal_of_pass("shared float s[1 << 20]; void main() { s[gl_LocalInvocationIndex] = 1; }"),
      HasSubstr("maxComputeSharedMemorySize of 4194304"));
  EXPECT_THAT(refusal_of_pass("#extension GL_EXT_shader_atomic_float : require\n"
                              "buffer B { float b; }; void main() { atomicAdd(b, 1.0); }"),
              HasSubstr("SPV_EXT_shader_atomic_float_add"));
  EXPECT_THAT(refusal_of_pass(std::string_view("\x03\x02\x23\x07\0\0\1\0", 8), "cut.spv"),
              HasSubstr("not valid SPIR-V"));
  EXPECT_THAT(
      refusal_of_adapter(
          "uniform Engine { float near; }; bool cull_is_visible(CullBound b) { return near > 0; }"),
      HasSubstr("it reads Engine"));
}

TEST_F(ShaderWiring, ABufferWithTwoViewsHasRoomForEveryItemInBoth) {
  folder.write(
      "own.comp",
      "layout(binding = 0) buffer A { uint a[]; }; layout(binding = 0) buffer B { uvec4 b[]; };"
      "void main() { a[0] = 1; b[1].x = 1; }");
  folder.write("own.toml", "[[shader.pass]]\nfile = 'own.comp'");
  Recipe recipe = load("own.toml");
  edit_shader(recipe).own_callback =
      std::make_shared<ShaderCallback>([](ShaderCall& call) -> std::vector<uint32_t> {
        call.run();
        throw InputError("{} elements", call.block("B").elements);
      });
  ShaderRig rig(recipe);
  EXPECT_THAT(refusal_of([&] { check_controls(rig); }), HasSubstr(": 8 elements"));
}

TEST_F(ShaderWiring, CompiledSpirvRunsLikeItsSource) {
  shaders::SourceFiles files;
  const shaders::Spirv spirv =
      shaders::compile({.file = folder.path() / "boxes/boxes.hlsl", .entry = "CullBoxes"}, files);
  folder.write("boxes/boxes.spv", {reinterpret_cast<const char*>(spirv.data()), 4 * spirv.size()});
  replace("boxes/recipe.toml", "boxes.hlsl", "boxes.spv");
  EXPECT_EQ(refusal("boxes/recipe.toml"), kNotRefused);
}

TEST_F(ShaderWiring, ARecipeSurvivesBeingWrittenOut) {
  replace("bits/recipe.toml", "phase = \"early\"",
          "phase = 'Early'\ngroups = [2, 3]\nitems_per_group = 7");
  replace("bits/recipe.toml", "[shader]", "[shader]\ninclude = '</b> a,\"b\"'");
  const std::string toml = to_toml(load("bits/recipe.toml"));
  const Recipe read = parse_recipe(toml, "saved");
  EXPECT_EQ(to_toml(read), toml);
  EXPECT_EQ(read.shader->include.front(), folder.path() / "bits/</b> a,\"b\"");
  EXPECT_EQ(read.shader->passes.front().groups, (std::array<uint32_t, 3>{2, 3, 1}));
  EXPECT_EQ(read.shader->passes.back().constants.at("kIsLate"), 1);
  EXPECT_THAT(toml, ::testing::Not(HasSubstr("[mip]")));
  EXPECT_THAT(refusal_of([] { load_recipe("two-phase", {{"shader.defines=A"}}); }),
              HasSubstr("but no shader.test"));
}

}  // namespace
}  // namespace cull::testing
