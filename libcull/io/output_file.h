#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace cull {

/// A file that appears whole on `commit`, or not at all. Until then it has no name in the file
/// system's eyes or a hidden one that is removed, and an earlier file at the path stays intact.
class OutputFile {
 public:
  /// Creates missing folders. Throws InputError if the path cannot be written.
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// These throw SystemError on a full disk.
  void write(std::string_view bytes);
  void commit();

 private:
  std::filesystem::path path_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cull
