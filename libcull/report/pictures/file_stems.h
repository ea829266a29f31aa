#pragma once

#include <map>
#include <set>
#include <string>

namespace cull::pictures {

/// Turns users' names into parts of file names: short, of `a-z0-9_-` only, and different for
/// different names even where letter case does not count.
class FileStems {
 public:
  const std::string& of(const std::string& name);

 private:
  std::map<std::string, std::string> stems_;
  std::set<std::string> taken_;
};

}  // namespace cull::pictures
