// After the heading, each record is a line `CHECKSUM TASK SIZE` and then the answer. The checksum
// covers the rest of its record, and TASK is the task's digest.
#include "libcull/analysis/tasks/journal.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "libcull/io/scene_bytes.h"
#include "libcull/io/whole_number.h"
#include "libcull/methods/digest.h"
#include "libcull/scene/error.h"

namespace cull {

Journal::Journal(const std::filesystem::path& stem, std::string_view fingerprint)
    : path_(std::filesystem::absolute(stem) += fmt::format(".{:.12}.journal", fingerprint)) {
  std::error_code shown_below;
  std::filesystem::create_directories(path_.parent_path(), shown_below);
  file_.reset(std::fopen(path_.c_str(), "abe"));
  if (!file_) throw InputError("cannot write {}: {}", path_.string(), std::strerror(errno));
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("{} is in use: the same job is already running", path_.string());
  }

  const std::string heading = fmt::format("cullcheck journal 1 {}\n", fingerprint);
  const std::string bytes = read_scene_bytes(path_);
  if (bytes.starts_with(heading)) {
    const size_t whole = read_records(std::string_view(bytes).substr(heading.size()));
    std::filesystem::resize_file(path_, heading.size() + whole);
  } else if (!bytes.contains('\n')) {
    std::filesystem::resize_file(path_, 0);
    write(heading);
  } else {
    throw InputError(
        "{} is not this job's journal in format 1, which this cullcheck reads; delete it to start "
        "afresh",
        path_.string());
  }
}

size_t Journal::read_records(std::string_view bytes) {
  constexpr size_t kField = 33;  // A digest and a space.
  for (std::string_view rest = bytes;;) {
    const size_t whole = bytes.size() - rest.size();
    const size_t line_end = rest.find('\n', 2 * kField);
    if (line_end == std::string_view::npos) return whole;
    const auto size = whole_number(rest.substr(2 * kField, line_end - 2 * kField));
    if (!size) return whole;
    const std::string_view answer = rest.substr(line_end + 1, *size);
    const size_t end = line_end + 1 + answer.size();
    if (!rest.starts_with(digest_of(rest.substr(kField, end - kField)))) return whole;
    answers_.emplace(rest.substr(kField, kField - 1), answer);
    rest.remove_prefix(end);
  }
}

std::optional<std::string> Journal::take(std::string_view task) {
  auto record = answers_.extract(digest_of(task));
  if (record.empty()) return std::nullopt;
  return std::move(record.mapped());
}

void Journal::append(std::string_view task, std::string_view answer) {
  const std::string record = fmt::format("{} {}\n{}", digest_of(task), answer.size(), answer);
  write(digest_of(record) + ' ' + record);
}

void Journal::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0 || fdatasync(fileno(file_.get())) != 0) {
    throw SystemError("cannot write {}: {}", path_.string(), std::strerror(errno));
  }
}

}  // namespace cull
