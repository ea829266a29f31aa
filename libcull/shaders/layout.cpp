#include "libcull/shaders/layout.h"

#include <fmt/ranges.h>

#include "libcull/scene/error.h"

namespace cull::shaders {

const Field& Layout::field(std::string_view name) const {
  const std::string ending = fmt::format(".{}", name);
  std::vector<const Field*> matches;
  for (const Field& candidate : fields) {
    if (candidate.path == name) return candidate;
    if (candidate.path.ends_with(ending)) matches.push_back(&candidate);
  }
  if (matches.size() == 1) return *matches.front();
  std::vector<std::string_view> paths;
  for (const Field& candidate : fields) {
    if (matches.empty() || candidate.path.ends_with(ending)) paths.push_back(candidate.path);
  }
  throw InputError("{} field is called '{}'; there are {}",
                   matches.empty() ? "no" : "more than one", name, fmt::join(paths, ", "));
}

}  // namespace cull::shaders
