#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "libcull/kernels/test_params.h"
#include "raster/aligned_vector.h"

namespace cull {

/// The centre relative to the eye, then three half axes; a sphere's radius is the fourth number.
using BoundWords = std::array<float, kernels::kBoundsFlagsWord>;

/// Bounds as the test kernel reads them. Items start absent.
class PackedBounds {
 public:
  PackedBounds() = default;
  explicit PackedBounds(uint32_t count) { resize(count); }

  void resize(uint32_t count) {
    count_ = count;
    words_.resize(size_t{round_up(count, 32U)} * kernels::kBoundsWords);
  }

  void set(uint32_t item, const BoundWords& bound, int flags, uint32_t triangles = 0) {
    for (int word = 0; word < kernels::kBoundsFlagsWord; ++word) {
      // Products of anything smaller could be denormal, which only some devices flush to zero.
      words_[index(item, word)] = std::abs(bound[word]) < 1e-18F ? 0 : bound[word];
    }
    words_[index(item, kernels::kBoundsFlagsWord)] =
        std::bit_cast<float>(triangles << kernels::kFlagBits | flags);
  }

  [[nodiscard]] BoundWords bound(uint32_t item) const {
    BoundWords bound;
    for (int word = 0; word < kernels::kBoundsFlagsWord; ++word) {
      bound[word] = words_[index(item, word)];
    }
    return bound;
  }
  [[nodiscard]] uint32_t triangles(uint32_t item) const {
    return std::bit_cast<uint32_t>(words_[index(item, kernels::kBoundsFlagsWord)]) >>
           kernels::kFlagBits;
  }

  [[nodiscard]] uint32_t count() const { return count_; }
  [[nodiscard]] const AlignedVector<float>& words() const { return words_; }

 private:
  static size_t index(uint32_t item, int word) {
    using kernels::kBoundsBlock;
    return (size_t{item} / kBoundsBlock * kernels::kBoundsWords + word) * kBoundsBlock +
           item % kBoundsBlock;
  }

  uint32_t count_ = 0;
  AlignedVector<float> words_;
};

}  // namespace cull
