#include <cstdlib>

#include "libcull/io/capture/depth_image.h"

// Raw depth is left to the capture's fuzzer.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const Container container = bytes.starts_with('D')   ? Container::dds
                              : bytes.starts_with('v') ? Container::exr
                                                       : Container::npy;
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
