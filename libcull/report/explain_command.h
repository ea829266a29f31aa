#pragma once

#include <string>

#include "libcull/analysis/job.h"

namespace cull {

/// The shell command that replays one decision of a job. `program` is how cullcheck was called.
std::string explain_command(std::string_view program, const JobOptions& options,
                            size_t recipe_index, const Sighting& sighting);

}  // namespace cull
