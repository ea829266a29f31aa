#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace cull {

/// The answers that a long job has had so far, in a file that only grows and survives a crash.
class Journal {
 public:
  /// Opens or makes `STEM.FINGERPRINT.journal`, so that no job reads or replaces another's. A torn
  /// last record is dropped. Throws InputError if it cannot be written or is in use.
  Journal(const std::filesystem::path& stem, std::string_view fingerprint);

  /// Hands over the answer that an earlier process recorded for this very task, once.
  std::optional<std::string> take(std::string_view task);
  /// Returns when the record is on the disk. Throws SystemError if that is full.
  void append(std::string_view task, std::string_view answer);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  /// Returns how many of the bytes are whole records.
  size_t read_records(std::string_view bytes);
  void write(std::string_view bytes);

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::map<std::string, std::string> answers_;  ///< By the digest of the task.
};

}  // namespace cull
