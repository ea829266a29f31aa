#include "libcull/io/gltf/meshopt.h"

#include <meshoptimizer.h>

namespace cull::gltf {
namespace {

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
using MeshoptFilter = void (*)(void*, size_t, size_t);

// The library asserts on the layouts that these two refuse.

MeshoptDecoder meshopt_decoder(Field mode, uint64_t count, uint64_t stride) {
  const std::string_view name = mode.text();
  const bool holds_indices = stride == 2 || stride == 4;
  if (name == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
    return meshopt_decodeVertexBuffer;
  }
  if (name == "TRIANGLES" && holds_indices && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (name == "INDICES" && holds_indices) return meshopt_decodeIndexSequence;
  mode.fail("{} is not supported for {} elements of {} bytes", name, count, stride);
}

MeshoptFilter meshopt_filter(Field filter, uint64_t stride) {
  const std::string_view name = filter.text("NONE");
  if (name == "NONE") return nullptr;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  filter.fail("{} is not supported for elements of {} bytes", name, stride);
}

}  // namespace

std::string decode_meshopt(Field extension, std::string_view compressed, DecodingBudget& budget) {
  const uint64_t count = extension.required("count").count();
  const uint64_t stride = extension.required("byteStride").count();
  const MeshoptDecoder decode = meshopt_decoder(extension.required("mode"), count, stride);
  const MeshoptFilter filter = meshopt_filter(extension["filter"], stride);

  // No version of the codec does better than 2 bits for each byte position in 256 elements.
  constexpr uint64_t kBestRatio = 1024;
  if (count == 0 || count * stride > kBestRatio * compressed.size()) {
    extension.fail("{} bytes cannot hold {} elements", compressed.size(), count);
  }
  extension.blame([&] { budget.spend(count * stride); });
  std::string bytes(count * stride, '\0');
  const int status =
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(compressed.data()),
             compressed.size());
  if (status != 0) {
    extension.fail("the data is damaged, or needs a newer codec than meshoptimizer {}.{} has",
                   MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
  }
  if (filter != nullptr) filter(bytes.data(), count, stride);
  return bytes;
}

}  // namespace cull::gltf
