#include "libcull/io/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

#include "libcull/scene/error_place.h"

namespace cull::gltf {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string decode_base64(std::string_view text) {
  constexpr uint8_t kNoDigit = 0xFF;
  std::array<uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (size_t value = 0; value < kBase64Digits.size(); ++value) {
    values[static_cast<uint8_t>(kBase64Digits[value])] = value;
  }
  while (text.ends_with('=')) text.remove_suffix(1);

  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0;
  int bit_count = 0;
  for (const char digit : text) {
    const uint8_t value = values[static_cast<uint8_t>(digit)];
    if (value == kNoDigit) throw InputError("the data URI is not valid base64");
    bits = bits << 6 | value;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes.push_back(static_cast<char>(bits >> bit_count));
    }
  }
  return bytes;
}

/// A percent sign that starts no escape stands for itself, as many exporters escape nothing.
std::string decode_percents(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool is_escape =
        text.size() >= 3 && text.front() == '%' &&
        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    bytes.push_back(is_escape ? static_cast<char>(byte) : text.front());
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return bytes;
}

}  // namespace

std::string read_uri(std::string_view uri, const FileReader& read_file) {
  if (uri.starts_with("data:")) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
      throw InputError("the data URI is not marked as base64");
    }
    return decode_base64(uri.substr(comma + 1));
  }

  const std::string path = decode_percents(uri);
  const bool has_scheme = uri.find(':') < uri.find('/');
  if (has_scheme || path.starts_with("//") || path.contains('\0')) {
    throw InputError("\"{}\" is not read: only data URIs and file paths are", uri);
  }
  return naming_errors([&] { return fmt::format("\"{}\"", path); },
                       [&] { return read_file(path); });
}

std::string make_data_uri(std::string_view bytes, std::string_view media_type) {
  std::string uri = fmt::format("data:{};base64,", media_type);
  for (size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    uint32_t bits = 0;
    for (size_t byte = 0; byte < group.size(); ++byte) {
      bits |= static_cast<uint8_t>(group[byte]) << (16 - 8 * byte);
    }
    for (size_t digit = 0; digit < 4; ++digit) {
      uri.push_back(digit <= group.size() ? kBase64Digits[bits >> (18 - 6 * digit) & 63] : '=');
    }
  }
  return uri;
}

}  // namespace cull::gltf
