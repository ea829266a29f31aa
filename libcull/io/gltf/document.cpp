#include "libcull/io/gltf/document.h"

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "libcull/io/alpha_image.h"
#include "libcull/io/gltf/constants.h"
#include "libcull/io/gltf/meshopt.h"

namespace cull::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's data is used as it is stored");

struct GlbChunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

uint32_t glb_word(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

GlbChunks split_glb(std::string_view bytes) {
  if (bytes.size() < kGlbHeaderSize) throw InputError("truncated inside the GLB header");
  const uint32_t version = glb_word(bytes, 4);
  const uint32_t length = glb_word(bytes, 8);
  if (version != kGlbVersion) throw InputError("GLB version {} is not supported; 2 is", version);
  if (length > bytes.size()) {
    throw InputError("truncated: it has {} of its {} bytes", bytes.size(), length);
  }

  GlbChunks chunks;
  for (size_t offset = kGlbHeaderSize; offset + kChunkHeaderSize <= length;) {
    const size_t size = glb_word(bytes, offset);
    const std::string_view type = bytes.substr(offset + 4, 4);
    offset += kChunkHeaderSize;
    if (size > length - offset) throw InputError("truncated: a GLB chunk runs past the end");
    if (type == kJsonChunk && chunks.json.empty()) chunks.json = bytes.substr(offset, size);
    if (type == kBinaryChunk && !chunks.binary) chunks.binary = bytes.substr(offset, size);
    offset += size;
  }
  if (chunks.json.empty()) throw InputError("the GLB has no JSON chunk");
  return chunks;
}

nlohmann::json parse_gltf_json(std::string_view text) {
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // Leaves out the library's error code, and the last token, which can be a whole data URI.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw InputError("neither GLB nor valid JSON: {}", cause.substr(0, cause.find("; last read")));
  }
}

}  // namespace

Document::Document(std::string_view bytes, FileReader read_file, Limit decoded_bytes)
    : read_file_(std::move(read_file)), budget_(decoded_bytes) {
  const GlbChunks chunks = bytes.starts_with(kGlbMagic) ? split_glb(bytes) : GlbChunks{bytes};
  json_ = std::make_unique<nlohmann::json>(parse_gltf_json(chunks.json));
  binary_chunk_ = chunks.binary;

  const Field version = root().required("asset").required("version");
  if (!version.text().starts_with("2.")) {
    version.fail("glTF {} is not supported; 2.0 is", version.text());
  }
  buffers_ = decltype(buffers_)(root()["buffers"].size());
  decompressed_views_ = decltype(decompressed_views_)(root()["bufferViews"].size());
  images_ = decltype(images_)(root()["images"].size());
}

Document::~Document() = default;

std::string_view Document::view_bytes(Field view_index) {
  const Field view = view_index.entry_of("bufferViews");
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (const Field compressed = view.extension(name)) {
      return decompressed_views_[view_index.count()].get(
          [&] { return decode_meshopt(compressed, range_bytes(compressed), budget_); });
    }
  }
  return range_bytes(view);
}

std::shared_ptr<const raster::AlphaImage> Document::alpha_image(Field image_index) {
  const Field image = image_index.entry_of("images");
  return images_[image_index.count()].get([&] {
    const std::string bytes = image["bufferView"] ? std::string(view_bytes(image["bufferView"]))
                                                  : uri_bytes(image.required("uri"));
    return image.blame([&] { return decode_alpha_image(bytes, MissingAlpha::opaque, budget_); });
  });
}

std::string_view Document::buffer_bytes(Field buffer_index) {
  const Field buffer = buffer_index.entry_of("buffers");
  const std::string_view bytes =
      buffer_index.count() == 0 && binary_chunk_ && !buffer["uri"]
          ? *binary_chunk_
          : buffers_[buffer_index.count()].get([&] { return uri_bytes(buffer.required("uri")); });
  const uint64_t length = buffer.required("byteLength").count();
  if (bytes.size() < length) {
    buffer.fail("truncated: it has {} of its {} bytes", bytes.size(), length);
  }
  return bytes;
}

std::string_view Document::range_bytes(Field range) {
  const std::string_view buffer = buffer_bytes(range.required("buffer"));
  const uint64_t offset = range["byteOffset"].count();
  const uint64_t length = range.required("byteLength").count();
  if (offset + length > buffer.size()) {
    range.fail("it ends at byte {} of a buffer of {}", offset + length, buffer.size());
  }
  return buffer.substr(offset, length);
}

std::string Document::uri_bytes(Field uri) {
  const std::string_view text = uri.text();
  return uri.blame([&] {
    std::string bytes = read_uri(text, read_file_);
    budget_.spend(bytes.size());
    return bytes;
  });
}

}  // namespace cull::gltf
