#include "libcull/io/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "libcull/io/deferred_signals.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

constexpr mode_t kModeBeforeUmask = 0666;

std::string cannot_write(const std::filesystem::path& path, int error) {
  return fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(error));
}

int or_throw_errno(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

bool names_open_descriptor(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::equivalent(path.parent_path(), "/dev/fd", missing) &&
         std::filesystem::is_symlink(path);
}

/// Unlike `canonical`, this follows a link to a file that does not exist yet.
std::filesystem::path end_of_links(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  for (int links = 0; std::filesystem::is_symlink(path) && !names_open_descriptor(path); ++links) {
    if (links == kMostLinks) throw std::system_error(ELOOP, std::generic_category());
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path;
}

std::FILE* open_nameless_file(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kModeBeforeUmask);
  if (descriptor >= 0 || (errno != EOPNOTSUPP && errno != EISDIR)) {
    return fdopen(or_throw_errno(descriptor), "w+b");
  }
  // NFS and WSL's Windows drives have no nameless files: the bytes wait in the system's own.
  or_throw_errno(access(folder.c_str(), W_OK));
  return std::tmpfile();
}

/// Returns false with errno set.
bool copy_to_new_file(std::FILE* source, const std::filesystem::path& path) {
  if (std::fseek(source, 0, SEEK_SET) != 0) return false;
  std::FILE* copy = std::fopen(path.c_str(), "wbx");
  if (copy == nullptr) return false;
  std::vector<char> block(size_t{1} << 16);
  while (const size_t count = std::fread(block.data(), 1, block.size(), source)) {
    if (std::fwrite(block.data(), 1, count, copy) != count) break;
  }
  const bool whole = std::ferror(source) == 0 && std::ferror(copy) == 0 && std::fflush(copy) == 0 &&
                     fdatasync(fileno(copy)) == 0;
  return std::fclose(copy) == 0 && whole;
}

/// Returns false with errno set.
bool give_name(std::FILE* nameless, const std::filesystem::path& path) {
  const std::string source = fmt::format("/proc/self/fd/{}", fileno(nameless));
  return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0 ||
         copy_to_new_file(nameless, path);
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  try {
    const std::filesystem::path target = end_of_links(std::filesystem::absolute(path_));
    if (names_open_descriptor(target)) {
      // Opening it anew would write over what the descriptor has written, or is going to.
      const int descriptor = std::stoi(target.filename());
      file_.reset(fdopen(or_throw_errno(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)), "wb"));
    } else if (!target.has_filename()) {
      errno = EISDIR;
    } else if (std::filesystem::exists(target) && !std::filesystem::is_regular_file(target)) {
      file_.reset(std::fopen(target.c_str(), "wbe"));
    } else {
      replaced_ = target;
      std::filesystem::create_directories(target.parent_path());
      file_.reset(open_nameless_file(target.parent_path()));
    }
    if (!file_) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& failure) {
    if (failure.code() == std::errc::no_space_on_device) fail(ENOSPC);
    throw InputError("{}", cannot_write(path_, failure.code().value()));
  }
}

void OutputFile::write(std::string_view bytes) {
  if (error_ != 0) fail(error_);
  if (bytes.empty()) return;
  finished_ = false;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail(errno);
}

void OutputFile::finish() {
  if (error_ != 0) fail(error_);
  if (finished_) return;
  if (std::fflush(file_.get()) != 0) fail(errno);
  if (!replaced_.empty() && fdatasync(fileno(file_.get())) != 0) fail(errno);
  finished_ = true;
}

void OutputFile::commit() {
  finish();
  if (!replaced_.empty()) {
    // Only a rename replaces a file atomically, so for a moment the new one needs a second name.
    const std::filesystem::path hidden =
        replaced_.parent_path() / fmt::format(".cullcheck-{}-{}", getpid(), std::random_device()());
    const DeferredSignals uninterrupted;
    if (!give_name(file_.get(), hidden) || std::rename(hidden.c_str(), replaced_.c_str()) != 0) {
      const int error = errno;
      unlink(hidden.c_str());
      fail(error);
    }
  }
  file_.reset();
  error_ = EBADF;
}

void OutputFile::fail(int error) {
  error_ = error;
  throw SystemError("{}", cannot_write(path_, error));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace cull
