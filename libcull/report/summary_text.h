#pragma once

#include <string>

#include "libcull/analysis/job.h"

namespace cull {

struct RecipeSynopsis;

/// How many of a recipe's worst pops the summary lists, and so how many get a PNG.
constexpr size_t pops_listed(size_t recipe_count) {
  return recipe_count == 1 ? 5 : 1;
}

/// What a person reads after a run: the verdict, the figures, then what went wrong and what to
/// change. `program` is how cullcheck was called, for the commands that replay failures.
std::string summary_text(const Result& result, const JobOptions& options, std::string_view program);
/// The same from a result's JSON.
std::string summary_text(std::string_view result_json);

/// A recipe's causes of false culls, and up to `most` of the pops that fail it.
std::string false_culls_text(const RecipeSynopsis& recipe, size_t most);

}  // namespace cull
