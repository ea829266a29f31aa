#include "libcull/io/stored_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "libcull/io/scene_bytes.h"

namespace cull {

void parse_stored_json(std::string_view text, std::string_view kind, int format,
                       const std::function<void(JsonField root)>& read) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError("it is saved as UTF-16; save it as UTF-8");
  }
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("a {} is JSON, and this is not: {:.200}", kind,
                     cause.substr(cause.find("] ") + 2));
  }
  const JsonField root(json);
  if (const double stated = root.required("format").number(); stated != format) {
    throw InputError("this is {} format {}, and this cullcheck reads format {}", kind, stated,
                     format);
  }
  read(root);
}

std::string read_stored_json(const std::filesystem::path& path, std::string_view kind, int format,
                             const std::function<void(JsonField root)>& read) {
  const auto load = [&] {
    std::error_code unreadable;
    if (const uintmax_t size = std::filesystem::file_size(path, unreadable); !unreadable) {
      kStoredJsonLimit.check(size);
    }
    std::string text = read_scene_bytes(path);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    parse_stored_json(text, kind, format, read);
    return text;
  };
  return naming_errors([&] { return path.string(); }, load);
}

std::string valid_utf8(const std::string& text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return text;
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace cull
