#include <cstdlib>

#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  Recipe recipe;
  try {
    if (text.starts_with('!')) {
      apply_override(recipe, text.substr(1));
    } else {
      recipe = parse_recipe(text, "fuzz");
    }
    check_recipe(recipe);
  } catch (const InputError&) {
    return 0;
  }
  if (!have_same_settings(parse_recipe(to_toml(recipe), "written"), recipe)) std::abort();
  const View view{.size = {8191, 3}, .texture_size = {8191, 3}};
  occlusion_params(recipe, view, view, pyramid_params(recipe, view));
  return 0;
}
