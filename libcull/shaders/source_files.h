#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace cull::shaders {

/// One of our own shader files, by its path in the project.
std::optional<std::string_view> embedded_file(std::string_view name);

/// The user's files that something was made from, as they were when it was.
class SourceFiles {
 public:
  /// Throws InputError if it cannot be read, or is past the limit.
  const std::string& bytes(const std::filesystem::path& file);
  /// Without a byte order mark. Throws InputError for UTF-16.
  std::string_view text(const std::filesystem::path& file);

  [[nodiscard]] bool have_changed() const;
  [[nodiscard]] const std::map<std::filesystem::path, std::string>& contents() const {
    return contents_;
  }

 private:
  std::map<std::filesystem::path, std::string> contents_;
};

}  // namespace cull::shaders
