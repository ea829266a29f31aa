#include "libcull/io/glb_writer.h"

#include "libcull/io/gltf/constants.h"
#include "libcull/io/gltf/writer.h"
#include "libcull/io/output_file.h"
#include "libcull/scene/input_limits.h"

namespace cull {
namespace {

void write_glb_word(OutputFile& file, uint32_t word) {
  file.write({reinterpret_cast<const char*>(&word), sizeof word});
}

void write_glb_chunk(OutputFile& file, std::string_view type, std::string_view bytes) {
  write_glb_word(file, bytes.size());
  file.write(type);
  file.write(bytes);
}

}  // namespace

void write_glb(const Scene& scene, const std::filesystem::path& path) {
  auto [json, binary] = gltf::encode_scene(scene, gltf::BufferPlace::binary_chunk);
  json.append(-json.size() % 4, ' ');
  const uint64_t chunks = binary.empty() ? 1 : 2;
  const uint64_t length =
      gltf::kGlbHeaderSize + chunks * gltf::kChunkHeaderSize + json.size() + binary.size();
  Limit{UINT32_MAX, "bytes in a GLB file"}.check(length);

  OutputFile file(path);
  file.write(gltf::kGlbMagic);
  write_glb_word(file, gltf::kGlbVersion);
  write_glb_word(file, length);
  write_glb_chunk(file, gltf::kJsonChunk, json);
  if (!binary.empty()) write_glb_chunk(file, gltf::kBinaryChunk, binary);
  file.commit();
}

void write_gltf(const Scene& scene, const std::filesystem::path& path) {
  write_file(path, gltf::encode_scene(scene, gltf::BufferPlace::data_uri).json);
}

}  // namespace cull
