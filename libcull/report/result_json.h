#pragma once

#include <string>

#include "libcull/analysis/job.h"

namespace cull {

/// `program` is how cullcheck was called, for the commands that replay failures.
std::string result_json(const Result& result, const JobOptions& options, std::string_view program);

}  // namespace cull
