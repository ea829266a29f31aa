#include <cstdlib>

#include "libcull/io/capture/depth_image.h"

// EXR is left to OpenEXR's own fuzzers, and raw depth to the capture's.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const Container container = bytes.starts_with('D') ? Container::dds : Container::npy;
  for (const ImageStatement& stated : {ImageStatement{},
                                       {.channel = "g"},
                                       {.format = TexelFormat::d24s8},
                                       {.format = TexelFormat::r16f}}) {
    try {
      for (const DepthImage& level : decode_depth(bytes, container, stated)) {
        if (level.values.size() != size_t{1} * level.width * level.height) std::abort();
      }
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}
