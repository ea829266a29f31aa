#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/io/gltf/constants.h"
#include "libcull/io/gltf/document.h"

namespace cull::gltf {

/// Calls `visit` with a zero of the C++ type that matches.
template <class Visit>
auto with_component_type(ComponentType type, const Visit& visit) {
  if (type == ComponentType::float32) return visit(float{});
  if (type == ComponentType::uint32) return visit(uint32_t{});
  if (type == ComponentType::uint16) return visit(uint16_t{});
  if (type == ComponentType::int16) return visit(int16_t{});
  if (type == ComponentType::uint8) return visit(uint8_t{});
  return visit(int8_t{});
}

/// What an accessor says about each of its elements.
struct ElementFormat {
  explicit ElementFormat(Field accessor);

  ComponentType type;
  int components;
  bool normalized;

  [[nodiscard]] size_t size() const;
};

/// The elements of an accessor, read in place where the file holds them plainly.
class Accessor {
 public:
  /// `index` is a field that holds the accessor's index.
  Accessor(Document& document, Field index);
  /// Takes the elements, tightly packed, from a decompressor instead of a buffer view.
  Accessor(Field index, std::string packed);

  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] int components() const { return format_.components; }
  void expect_components(int components) const;
  void expect_count(size_t count) const;

  /// Writes `components()` numbers, scaled if normalized. Refuses NaN and infinity.
  void read(size_t element, float* numbers) const;
  /// All the elements' numbers, after `expect_components`.
  [[nodiscard]] std::vector<float> floats(int components, DecodingBudget& budget) const;
  [[nodiscard]] std::vector<uint32_t> indices(DecodingBudget& budget) const;

 private:
  void apply_sparse(Document& document, Field sparse);
  [[nodiscard]] const char* element_at(size_t element) const {
    return (owned_.empty() ? in_view_.data() : owned_.data()) + element * stride_;
  }

  Field field_;
  ElementFormat format_;
  size_t count_;
  size_t stride_;
  std::string_view in_view_;
  std::string owned_;  ///< Holds the elements instead, if they had to be put together.
};

}  // namespace cull::gltf
