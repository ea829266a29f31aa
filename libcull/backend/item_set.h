#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "libcull/kernels/test_params.h"
#include "raster/aligned_vector.h"
#include "raster/parallel.h"

namespace cull {

/// Visibility bits, 32 items a word.
class ItemSet {
 public:
  ItemSet() = default;
  explicit ItemSet(uint32_t item_count) : words_(words_for(item_count)) {}
  static ItemSet all(uint32_t item_count) {
    ItemSet set(item_count);
    for (uint32_t word = 0; word < item_count / 32; ++word) set.words_[word] = ~0U;
    if (item_count % 32 != 0) set.words_.back() = (1U << (item_count % 32)) - 1;
    return set;
  }
  /// The items for which `holds(item)`, asked from several threads.
  template <class Predicate>
  static ItemSet where(uint32_t item_count, const Predicate& holds) {
    ItemSet set(item_count);
    parallel_for(std::ssize(set.words_), 8, [&](int64_t word) {
      const auto first = static_cast<uint32_t>(32 * word);
      uint32_t bits = 0;
      for (uint32_t bit = 0; bit < 32 && first + bit < item_count; ++bit) {
        bits |= (holds(first + bit) ? 1U : 0U) << bit;
      }
      set.words_[word] = bits;
    });
    return set;
  }
  static uint32_t words_for(uint32_t item_count) { return divide_rounding_up(item_count, 32U); }

  [[nodiscard]] bool contains(uint32_t item) const {
    return (words_[item / 32] >> (item % 32) & 1) != 0;
  }
  void insert(uint32_t item) { words_[item / 32] |= 1U << (item % 32); }
  void erase(uint32_t item) { words_[item / 32] &= ~(1U << (item % 32)); }

  ItemSet& operator|=(const ItemSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  ItemSet& operator&=(const ItemSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
    return *this;
  }
  ItemSet& operator-=(const ItemSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  friend ItemSet operator|(ItemSet a, const ItemSet& b) { return std::move(a |= b); }
  friend ItemSet operator&(ItemSet a, const ItemSet& b) { return std::move(a &= b); }
  friend ItemSet operator-(ItemSet a, const ItemSet& b) { return std::move(a -= b); }
  bool operator==(const ItemSet&) const = default;

  [[nodiscard]] uint32_t size() const {
    uint32_t count = 0;
    for (const uint32_t word : words_) count += std::popcount(word);
    return count;
  }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// In ascending order. `visit` may erase the item it is given.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (uint32_t i = 0; i < words_.size(); ++i) {
      for (uint32_t word = words_[i]; word != 0; word &= word - 1) {
        visit(32 * i + std::countr_zero(word));
      }
    }
  }

  [[nodiscard]] std::vector<uint32_t> to_list() const {
    std::vector<uint32_t> items;
    items.reserve(size());
    for_each([&](uint32_t item) { items.push_back(item); });
    return items;
  }

  [[nodiscard]] std::vector<uint32_t>& words() { return words_; }
  [[nodiscard]] const std::vector<uint32_t>& words() const { return words_; }

 private:
  std::vector<uint32_t> words_;
};

enum class Verdict : uint8_t {
  drawn = kernels::kVerdictDrawn,
  outside = kernels::kVerdictOutside,
  occluded = kernels::kVerdictOccluded,
  dropped = kernels::kVerdictDropped,
};

/// A verdict for every item, in the planes that the kernels write.
struct Verdicts {
  Verdicts() = default;
  /// All outside.
  explicit Verdicts(uint32_t item_count) : low(item_count), high(item_count), drawn(item_count) {
    low.words().assign(low.words().size(), ~0U);
  }

  [[nodiscard]] Verdict operator[](uint32_t item) const {
    return static_cast<Verdict>((low.contains(item) ? 1 : 0) | (high.contains(item) ? 2 : 0));
  }
  [[nodiscard]] ItemSet occluded() const { return high - low; }
  [[nodiscard]] ItemSet dropped() const { return high & low; }
  /// What the recipe's own frustum test let through.
  [[nodiscard]] ItemSet inside() const { return high | drawn; }

  void mark_drawn(const ItemSet& items) {
    low -= items;
    high -= items;
    drawn |= items;
  }
  void mark_occluded(const ItemSet& items) {
    low -= items;
    high |= items;
    drawn -= items;
  }
  bool operator==(const Verdicts&) const = default;

  ItemSet low;
  ItemSet high;
  ItemSet drawn;
};

}  // namespace cull
