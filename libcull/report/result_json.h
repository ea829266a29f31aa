#pragma once

#include <filesystem>
#include <string>

#include "libcull/analysis/job.h"

namespace cull {

/// `program` is how cullcheck was called, for the commands that replay failures.
std::string result_json(const Result& result, const JobOptions& options, std::string_view program);

/// The text of a stored result. Throws InputError if the file is none, or is of a newer format.
std::string read_result_json(const std::filesystem::path& path);

}  // namespace cull
