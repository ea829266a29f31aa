#include <cstdlib>

#include "libcull/analysis/verdicts/verdict_table.h"
#include "libcull/scene/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  static const Scene kScene{
      .meshes = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}}},
      .nodes = {{.name = "wall"}, {.name = "twin"}, {.name = "twin"}},
      .objects = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 0, 1}, {2, 0, 0}}};
  try {
    for (const auto& entry :
         parse_verdict_table({reinterpret_cast<const char*>(data), size}, kScene).views) {
      for (const uint32_t item : entry.second.drawn) {
        if (item >= kScene.objects.size()) std::abort();
      }
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
