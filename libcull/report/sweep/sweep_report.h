#pragma once

#include <filesystem>
#include <string>

#include "libcull/analysis/sweep/sweep.h"
#include "libcull/report/pictures/image.h"

namespace cull {

std::string sweep_text(const SweepResult& result);
std::string sweep_json(const SweepResult& result);
/// Efficiency against each cost.
pictures::Image sweep_plot(const SweepResult& result);
/// The best recipe as a whole TOML file; empty if there is none.
std::string best_recipe_toml(const SweepResult& result);

/// Writes `sweep.json`, `front.png` and, if there is a best recipe, `best.toml`.
void write_sweep(const SweepResult& result, const std::filesystem::path& folder);

/// As the JSON spells it.
std::string_view name_of(SweepCost cost);
/// Those that some recipe has.
std::vector<SweepCost> costs_in(const SweepResult& result);

}  // namespace cull
