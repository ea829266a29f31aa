#include "raster/instruction_set.h"

#include <array>

namespace cull {

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector sets{InstructionSet::scalar, InstructionSet::simd128};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) sets.push_back(InstructionSet::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    sets.push_back(InstructionSet::avx512);
  }
#endif
  return sets;
}

InstructionSet best_instruction_set() {
  static const InstructionSet best = supported_instruction_sets().back();
  return best;
}

std::string_view name_of(InstructionSet set) {
  constexpr std::array<std::string_view, 4> kNames{"scalar", "simd128", "avx2", "avx512"};
  return kNames[static_cast<size_t>(set)];
}

}  // namespace cull
