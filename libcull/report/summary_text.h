#pragma once

#include <string>

#include "libcull/analysis/job.h"

namespace cull {

/// What a person reads after a run: the verdict, the figures, then what went wrong and what to
/// change. `program` is how cullcheck was called, for the commands that replay failures.
std::string summary_text(const Result& result, const JobOptions& options, std::string_view program);

}  // namespace cull
