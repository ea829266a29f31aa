#include "libcull/report/bake_report.h"

#include <fmt/format.h>

#include "libcull/methods/recipe/setting.h"
#include "libcull/report/json_text.h"
#include "libcull/report/text.h"

namespace cull {

std::string bake_text(const BakeResult& result) {
  const PvsSettings& settings = result.recipe.pvs;
  std::string convergence;
  if (settings.sampling == PvsSampling::centre) {
    convergence = "; that is from the cells' centres, and much more shows from the rest of them";
  } else if (result.unconverged_cells > 0) {
    convergence = fmt::format("; pvs.rays ran out before {} converged",
                              counted(result.unconverged_cells, "cell"));
  }
  const double share = static_cast<double>(result.file_bytes) /
                       static_cast<double>(std::max<uint64_t>(result.matrix_bytes, 1));
  const std::vector<std::vector<std::string>> rows{
      {"Cells", fmt::format("{} of size {:g}{}", grouped(result.cells), result.cell_size,
                            settings.cells == PvsCells::octree ? " or more" : "")},
      {"Sets", fmt::format("{:.0f} of {} on average", result.mean_set,
                           counted(result.items, "static item"))},
      {"Rays",
       fmt::format("{}, {} a cell", grouped(result.rays), grouped(result.rays / result.cells))},
      {"Miss rate", fmt::format("an estimated {:.3g}% of a set, and {:.3g}% at worst{}",
                                100 * result.miss_rate, 100 * result.worst_miss_rate, convergence)},
      {"Size", fmt::format("{} in the file, {} of a bit matrix; {} in memory",
                           counted(result.file_bytes, "byte"), percent(share),
                           grouped(result.memory_bytes))}};
  return fmt::format("Baked {} with {}\n{}Use it with --recipe pvs --set {}\n",
                     printable(result.scene), printable(result.recipe.name),
                     aligned_table(rows, "ll"), shell_word("pvs.file=" + result.file.string()));
}

std::string bake_json(const BakeResult& result) {
  return json_text({{"format", kBakeResultFormat},
                    {"scene", result.scene},
                    {"recipe", result.recipe.name},
                    {"settings", differences(Recipe(), result.recipe)},
                    {"file", result.file.string()},
                    {"cell_size", result.cell_size},
                    {"cells", result.cells},
                    {"items", result.items},
                    {"mean_set", result.mean_set},
                    {"rays", result.rays},
                    {"miss_rate", result.miss_rate},
                    {"worst_miss_rate", result.worst_miss_rate},
                    {"unconverged_cells", result.unconverged_cells},
                    {"matrix_bytes", result.matrix_bytes},
                    {"memory_bytes", result.memory_bytes},
                    {"file_bytes", result.file_bytes}});
}

}  // namespace cull
