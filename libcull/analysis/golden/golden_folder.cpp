#include <algorithm>
#include <map>
#include <set>

#include "libcull/analysis/golden/golden_cases.h"
#include "libcull/analysis/golden/golden_file.h"
#include "libcull/methods/recipe/recipe_file.h"

namespace cull {
namespace {

std::set<std::filesystem::path> visible_files(const std::filesystem::path& folder) try {
  std::set<std::filesystem::path> files;
  for (std::filesystem::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      files.insert(entry->path());
    }
  }
  return files;
} catch (const std::filesystem::filesystem_error& error) {
  throw InputError("cannot list the folder {}: {}", folder.string(), error.code().message());
}

bool is_recipe_of_a_case(const std::filesystem::path& file, const std::vector<GoldenCase>& cases) {
  const auto is_the_file = [&](std::string_view source) {
    std::error_code is_built_in;
    return std::filesystem::equivalent(source, file, is_built_in);
  };
  return std::ranges::any_of(cases, [&](const GoldenCase& user) {
    return !user.job.recipes.empty() &&
           std::ranges::any_of(recipe_sources(user.job.recipes.front()), is_the_file);
  });
}

}  // namespace

GoldenFolder read_golden_folder(const std::filesystem::path& folder) {
  const std::set<std::filesystem::path> files = visible_files(folder);
  GoldenFolder found;
  std::map<std::filesystem::path, std::string> errors;
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".toml") continue;
    try {
      found.cases.push_back(read_golden_case(file));
      found.cases.back().name = file.lexically_relative(folder).replace_extension().string();
    } catch (const InputError& error) {
      errors[file] = error.what();
    }
  }
  // A broken case also leaves its recipe unclaimed, so no one error is sure to be the one to mend.
  std::string message;
  for (const auto& [file, error] : errors) {
    if (!is_recipe_of_a_case(file, found.cases))
      message += (message.empty() ? "" : ". Also ") + error;
  }
  if (!message.empty()) throw InputError("{}", message);
  if (found.cases.empty()) {
    throw InputError(R"({} holds no case: a .toml file with at least scene = "FILE")",
                     folder.string());
  }
  for (const std::filesystem::path& file : files) {
    // Those of the pytest fixture have a test in place of a case.
    if (file.extension() == ".golden" && file.stem().extension() != ".pytest" &&
        !std::ranges::contains(found.cases, file, &GoldenCase::golden) && golden_format_of(file)) {
      found.stale.push_back(file);
    }
  }
  return found;
}

}  // namespace cull
