#include "libcull/report/recipe_pages.h"

#include <fmt/format.h>

#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/report/text.h"

namespace cull {

std::string recipe_list_text() {
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view name : builtin_recipe_names()) {
    rows.push_back({std::string(name), load_recipe(std::string(name)).description});
  }
  return aligned_table(rows, "ll", "");
}

std::string settings_reference() {
  std::string table = "| Setting | Default | Values | Meaning |\n|---|---|---|---|\n";
  for (const Setting& setting : all_settings()) {
    table += fmt::format("| `{}` | `{}` | {} | {} |\n", setting.key, setting.text(Recipe()),
                         setting.allowed(), setting.help);
  }
  return table;
}

}  // namespace cull
