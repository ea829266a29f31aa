// The keys of `[shader]` that hold one value; shader_lists.cpp reads the others.
#include "libcull/methods/recipe/declare_setting.h"
#include "libcull/methods/shader/shader_recipe.h"

namespace cull {
namespace {

const ShaderRecipe& shader_or_default(const Recipe& recipe) {
  static const ShaderRecipe none;
  return recipe.shader ? *recipe.shader : none;
}

template <auto member>
declare::Field shader_field(std::string_view key) {
  return {
      key,
      [](const Recipe& recipe) { return static_cast<double>(shader_or_default(recipe).*member); },
      [](Recipe& recipe, double value) {
        if (shader_or_default(recipe).*member == value) return;
        declare::assign_number(edit_shader(recipe).*member, value);
      }};
}

template <auto member>
Setting shader_text(std::string_view key, Setting::Kind kind, std::string_view help) {
  return declare::text(
      key, kind, [](const Recipe& recipe) { return shader_or_default(recipe).*member; },
      [](Recipe& recipe, std::string_view text) {
        if (shader_or_default(recipe).*member != text) edit_shader(recipe).*member = text;
      },
      help);
}

}  // namespace

std::vector<Setting> shader_settings() {
  using S = ShaderRecipe;
  using declare::choice;
  constexpr auto kPath = Setting::Kind::path;
  constexpr auto kText = Setting::Kind::text;
  // clang-format off
  return {
    shader_text<&S::test>("shader.test", kPath,
        "An adapter that defines `cull_is_visible`, in place of the occlusion test."),
    shader_text<&S::reduce>("shader.reduce", kPath,
        "An adapter that defines `cull_reduce`, in place of the pyramid's reduction."),
    shader_text<&S::defines>("shader.defines", kText, "Macros, as `NAME=VALUE OTHER`."),
    shader_text<&S::callback>("shader.callback", kPath,
        "`FILE.py:FUNCTION`, which fills the buffers of whole shaders and reads their verdicts."),
    shader_text<&S::sampler>("shader.sampler", kText,
        "For the samplers that the shader declares: `point`, `linear`, `min` or `max`, or "
        "`NAME=KIND` for each."),
    shader_text<&S::persistent>("shader.persistent", kText,
        "The buffers that keep their contents from phase to phase and frame to frame."),
    choice(shader_field<&S::origin_at_bottom>("shader.origin"), {{"top-left", 0}, {"bottom-left", 1}},
        "Where on screen the pyramid's first texel lies."),
    choice(shader_field<&S::clip_y_down>("shader.clip_y"), {{"up", 0}, {"down", 1}},
        "Where +Y of clip space points on screen."),
    choice(shader_field<&S::clip_depth_signed>("shader.clip_depth"),
        {{"zero-to-one", 0}, {"minus-one-to-one", 1}}, "The range of clip space z over w."),
    choice(shader_field<&S::forward_is_plus_z>("shader.forward"), {{"minus-z", 0}, {"plus-z", 1}},
        "Where the camera looks in view space."),
    choice(shader_field<&S::row_vectors>("shader.vectors"), {{"column", 0}, {"row", 1}},
        "Whether the shader multiplies matrix by vector, or vector by matrix."),
    shader_text<&S::unsupported_views>("shader.unsupported_views", kText,
        "What the engine never has, of `orthographic`, `off-centre`, `jitter`, `render-scale`, "
        "`far-plane` and `no-far-plane`. `prove` leaves these out, and `run` refuses them."),
    declare::flag(shader_field<&S::trust_wiring>("shader.trust_wiring"),
        "Judges a shader that culls a visible control, instead of doubting the recipe."),
    declare::number(shader_field<&S::timeout>("shader.timeout"), 0.001, 3600,
        "Seconds that the dispatches of one phase may take."),
  };
  // clang-format on
}

}  // namespace cull
