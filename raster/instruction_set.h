#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cull {

/// What the kernels are compiled for. All give the same bits.
enum class InstructionSet : uint8_t { scalar, simd128, avx2, avx512 };

/// Those that this processor runs, slowest first.
std::vector<InstructionSet> supported_instruction_sets();
InstructionSet best_instruction_set();
std::string_view name_of(InstructionSet set);

}  // namespace cull

/// Declares `name`, which each instruction set's namespace defines, and `name_for(set)`.
#if defined(__x86_64__)
#define CULL_DISPATCH(Type, name)                                         \
  CULL_DECLARE_FOR(scalar, Type, name)                                    \
  CULL_DECLARE_FOR(simd128, Type, name)                                   \
  CULL_DECLARE_FOR(avx2, Type, name)                                      \
  CULL_DECLARE_FOR(avx512, Type, name)                                    \
  inline const Type& name##_for(InstructionSet set) {                     \
    if (set == InstructionSet::avx512) return avx512::name;               \
    if (set == InstructionSet::avx2) return avx2::name;                   \
    return set == InstructionSet::simd128 ? simd128::name : scalar::name; \
  }
#else
#define CULL_DISPATCH(Type, name)                                         \
  CULL_DECLARE_FOR(scalar, Type, name)                                    \
  CULL_DECLARE_FOR(simd128, Type, name)                                   \
  inline const Type& name##_for(InstructionSet set) {                     \
    return set == InstructionSet::simd128 ? simd128::name : scalar::name; \
  }
#endif

#define CULL_DECLARE_FOR(set, Type, name) \
  namespace set {                         \
  extern const Type name;                 \
  }
