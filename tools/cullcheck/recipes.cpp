#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/report/recipe_pages.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {

void add_recipes_command(CLI::App& app) {
  struct Arguments {
    std::string name;
    std::vector<std::string> overrides;
    bool settings = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("recipes", "List the built-in recipes, or print one as TOML to edit");
  CLI::Option* name = command.add_option("name", arguments->name, "A built-in recipe or a file");
  command.add_option("--set", arguments->overrides, "Override a setting")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE")
      ->needs(name);
  command.add_flag("--settings", arguments->settings, "Describe every setting")->excludes(name);
  command.callback([arguments] {
    if (arguments->name.empty()) {
      print(arguments->settings ? settings_reference() : recipe_list_text());
    } else {
      print(to_toml(load_recipe(arguments->name, arguments->overrides), true));
    }
  });
}

}  // namespace cull::cli
