#include "libcull/shaders/source_files.h"

#include <algorithm>
#include <fstream>

#include "libcull/scene/input_limits.h"

namespace cull::shaders {
namespace {

constexpr Limit kShaderSizeLimit{1 << 24, "bytes in a shader file"};

std::optional<std::string> read_whole(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > kShaderSizeLimit.most) return std::nullopt;
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) return {};
  return bytes;
}

}  // namespace

std::optional<std::string_view> embedded_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "embedded_files.inc"
  };
  const auto found = files.find(name);
  return found == files.end() ? std::nullopt : std::optional(found->second);
}

const std::string& SourceFiles::bytes(const std::filesystem::path& file) {
  if (const auto known = contents_.find(file); known != contents_.end()) return known->second;
  std::optional<std::string> bytes = read_whole(file);
  if (!bytes) {
    throw InputError("{}: it is not a readable file of at most {} MiB", file.string(),
                     kShaderSizeLimit.most >> 20);
  }
  return contents_[file] = std::move(*bytes);
}

std::string_view SourceFiles::text(const std::filesystem::path& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string_view all = bytes(file);
  if (all.contains('\0')) {
    throw InputError("{}: it is UTF-16 or not text; save it as UTF-8", file.string());
  }
  return all.substr(all.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

bool SourceFiles::have_changed() const {
  return std::ranges::any_of(
      contents_, [](const auto& entry) { return read_whole(entry.first) != entry.second; });
}

}  // namespace cull::shaders
