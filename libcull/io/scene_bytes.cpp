#include "libcull/io/scene_bytes.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "libcull/scene/input_limits.h"

namespace cull {

std::string read_scene_bytes(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot be read: {}", error.message());
  kDecodedByteLimit.check(size);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<ptrdiff_t>(size))) {
    throw InputError("cannot be read: {}", std::generic_category().message(errno));
  }
  return bytes;
}

std::filesystem::path referenced_path(const std::filesystem::path& folder, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  return folder / reference;
}

}  // namespace cull
