#pragma once

#include <string>

#include "libcull/analysis/job.h"

namespace cull {

/// The shell command that replays one decision of a job. `program` is how cullcheck was called.
/// Without a program, it is the Python call, for a run whose inputs are not all files.
std::string explain_command(std::string_view program, const JobOptions& options,
                            size_t recipe_index, const Sighting& sighting);

}  // namespace cull
