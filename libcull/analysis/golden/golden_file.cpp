// A record is a line with its size, and then a checksummed zstd frame that holds a CBOR message.
#include "libcull/analysis/golden/golden_file.h"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "libcull/analysis/tasks/task.h"
#include "libcull/io/whole_number.h"
#include "libcull/scene/input_limits.h"

namespace cull {
namespace {

constexpr std::string_view kGoldenMark = "cullcheck golden ";

/// Across a triangle the bits of depth lie on a plane and ids are constant, so each word is
/// stored as its distance from left + above - above left. Bytes of equal weight go together.
std::vector<uint8_t> packed_words(const SnapshotLayer& layer) {
  const size_t count = layer.words.size();
  const size_t width = layer.width;
  std::vector<uint8_t> bytes(4 * count);
  uint32_t last_rise = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t rise = layer.words[i] - (i < width ? 0 : layer.words[i - width]);
    const uint32_t miss = rise - std::exchange(last_rise, rise);
    const uint32_t folded = (miss << 1) ^ (0 - (miss >> 31));  // 0, -1, 1, -2... as 0, 1, 2, 3...
    for (size_t byte = 0; byte < 4; ++byte) bytes[byte * count + i] = folded >> (8 * byte);
  }
  return bytes;
}

std::vector<uint32_t> unpacked_words(const std::vector<uint8_t>& bytes, size_t width) {
  std::vector<uint32_t> words(bytes.size() / 4);
  uint32_t rise = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    uint32_t folded = 0;
    for (size_t byte = 0; byte < 4; ++byte) {
      folded |= uint32_t{bytes[byte * words.size() + i]} << (8 * byte);
    }
    rise += (folded >> 1) ^ (0 - (folded & 1));
    words[i] = rise + (i < width ? 0 : words[i - width]);
  }
  return words;
}

std::string zstd_frame(std::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     &ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw SystemError("zstd: {}", ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

std::optional<std::string> zstd_content(std::string_view frame) {
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > kDecodedByteLimit.most) return std::nullopt;  // Its error codes are, too.
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) != size) return std::nullopt;
  return bytes;
}

std::optional<Snapshot> snapshot_in(const nlohmann::json& message) try {
  Snapshot snapshot{message.at("frame"), message.at("view")};
  for (const nlohmann::json& stored : message.at("layers")) {
    SnapshotLayer layer{stored.at("kind"), stored.at("level"), stored.at("width"),
                        stored.at("height"), stored.at("samples")};
    if (std::min({layer.width, layer.height, layer.samples}) < 1) return std::nullopt;
    if (stored.contains("words")) {
      layer.words = unpacked_words(stored["words"].get_binary(), layer.width);
    } else if (!snapshot.layers.empty()) {
      layer.words = snapshot.layers.back().words;
    }
    if (layer.words.size() != uint64_t{1} * layer.width * layer.height * layer.samples) {
      return std::nullopt;
    }
    snapshot.layers.push_back(std::move(layer));
  }
  return snapshot;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

/// The number on a short line, after `prefix`.
std::optional<int64_t> read_number_line(std::istream& file, std::string_view prefix) {
  char line[48];
  if (!file.getline(line, sizeof line) || !std::string_view(line).starts_with(prefix)) {
    return std::nullopt;
  }
  return whole_number(line + prefix.size());
}

}  // namespace

std::string golden_heading() {
  return fmt::format("{}{}\n", kGoldenMark, kGoldenFormat);
}

std::string golden_record(const Snapshot& snapshot) {
  nlohmann::json message = {{"frame", snapshot.frame}, {"view", snapshot.view}};
  const SnapshotLayer* previous = nullptr;
  for (const SnapshotLayer& layer : snapshot.layers) {
    nlohmann::json stored = {{"kind", layer.kind},
                             {"level", layer.level},
                             {"width", layer.width},
                             {"height", layer.height},
                             {"samples", layer.samples}};
    // Level 0 is often the depth image again.
    if (previous == nullptr || previous->words != layer.words) {
      stored["words"] = nlohmann::json::binary(packed_words(layer));
    }
    message["layers"].push_back(std::move(stored));
    previous = &layer;
  }
  const std::string frame = zstd_frame(pack_message(message));
  return fmt::format("{}\n", frame.size()) + frame;
}

std::optional<int64_t> golden_format_of(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return read_number_line(stream, kGoldenMark);
}

GoldenReader::GoldenReader(std::filesystem::path file)
    : path_(std::move(file)), file_(path_, std::ios::binary) {
  const std::optional<int64_t> format = read_number_line(file_, kGoldenMark);
  if (!format) {
    throw InputError(
        "{} cannot be read as a golden; version control must keep it as a binary file, with its "
        "line ends unchanged",
        path_.string());
  }
  if (*format != kGoldenFormat) {
    throw InputError("{} is golden format {}, and this cullcheck reads format {}", path_.string(),
                     *format, kGoldenFormat);
  }
}

std::optional<Snapshot> GoldenReader::next() {
  if (file_.peek() == std::ifstream::traits_type::eof()) return std::nullopt;
  const auto size = static_cast<uint64_t>(read_number_line(file_, "").value_or(0));
  std::string frame(std::min<uint64_t>(size, std::filesystem::file_size(path_)), '\0');
  file_.read(frame.data(), std::ssize(frame));
  const std::optional<std::string> bytes = zstd_content(frame);
  std::optional<Snapshot> snapshot = bytes ? snapshot_in(unpack_message(*bytes)) : std::nullopt;
  if (!snapshot) throw InputError("{} is damaged; restore it, or accept it anew", path_.string());
  return snapshot;
}

}  // namespace cull
