#include "libcull/io/output_file.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/report/recipe_pages.h"
#include "python/bindings/bindings.h"

namespace cull::python {
namespace {

Recipe changed_recipe(Recipe recipe, const std::vector<std::string>& overrides,
                      const std::optional<std::string>& name) {
  for (const std::string& assignment : overrides) apply_override(recipe, assignment);
  check_recipe(recipe);
  if (name) recipe.name = *name;
  return recipe;
}

}  // namespace

void bind_recipe(py::module_& module) {
  py::class_<Recipe>(module, "Recipe")
      .def("name", [](const Recipe& self) { return text(self.name); })
      .def("description", [](const Recipe& self) { return text(self.description); })
      .def("changed", changed_recipe)
      .def("differences", [](const Recipe& self) { return differences(Recipe(), self); })
      .def("to_toml", [](const Recipe& self) { return text(to_toml(self)); })
      .def("save", [](const Recipe& self, const std::filesystem::path& file) {
        write_file(file, to_toml(self, true));
      });
  module.def("load_recipe",
             [](const std::string& name_or_file, const std::vector<std::string>& overrides) {
               return load_recipe(name_or_file, overrides);
             });
  module.def("parse_recipe", [](const std::string& toml) { return parse_recipe(toml, "recipe"); });
  module.def("builtin_recipe_names", builtin_recipe_names);
  module.def("settings_reference", settings_reference);
}

}  // namespace cull::python
