#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace cull {

/// A file that appears whole on `commit`, or not at all. Until then it has no name, so nothing is
/// left if the process dies, and an earlier file at the path stays intact.
///
/// A symbolic link is followed and kept. What cannot be replaced (a device, a FIFO, an open
/// descriptor such as /dev/stdout) is written to as the bytes come.
class OutputFile {
 public:
  /// Creates missing folders. Throws InputError if the path cannot be written.
  explicit OutputFile(std::filesystem::path path);

  /// These throw SystemError on a full disk, and keep doing so.
  void write(std::string_view bytes);
  /// Gets the bytes onto the disk. To replace several files together, finish them all, then
  /// commit them all while holding a DeferredSignals.
  void finish();
  /// Finishes the file and gives it its name. Nothing may follow.
  void commit();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[noreturn]] void fail(int error);

  std::filesystem::path path_;
  std::filesystem::path replaced_;  ///< Where the path's links lead; empty for a stream.
  std::unique_ptr<std::FILE, Closer> file_;
  bool finished_ = false;
  int error_ = 0;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cull
