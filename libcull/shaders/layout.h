// Where the numbers of a buffer lie, as the shader was compiled.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cull::shaders {

enum class NumberKind : char { real = 'f', integer = 'i', natural = 'u' };

struct Axis {
  uint32_t count;  ///< 0 for the array without a size that can end a buffer.
  uint32_t stride;
};

/// A scalar, vector or matrix, in every element of the arrays that hold it.
struct Field {
  std::string path;  ///< Member names joined by dots, such as `meshes.lods.indexCount`.
  NumberKind kind = NumberKind::real;
  uint32_t bytes;  ///< Of one number.
  uint32_t offset;
  /// Arrays from the outermost in, then a vector's components, or a matrix's rows and its columns.
  std::vector<Axis> axes;
};

struct Layout {
  /// By its path, or by an end of it that no other has. Throws InputError, listing the paths.
  [[nodiscard]] const Field& field(std::string_view name) const;
  [[nodiscard]] size_t bytes_for(size_t elements) const {
    return fixed_bytes + elements * element_bytes;
  }

  std::vector<Field> fields;
  size_t fixed_bytes = 0;
  size_t element_bytes = 0;  ///< Of the array without a size; 0 if there is none.
};

}  // namespace cull::shaders
