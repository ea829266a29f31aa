// Checked reading of NumPy arrays.
#pragma once

#include <Eigen/Geometry>
#include <array>
#include <cstring>
#include <vector>

#include "libcull/backend/item_set.h"
#include "libcull/scene/placement.h"
#include "python/bindings/bindings.h"

namespace cull::python {

inline constexpr py::ssize_t kAnyLength = -1;
using Dimensions = std::vector<py::ssize_t>;

/// Raises TypeError unless NumPy's kind of the value is one of `kinds`, which `meaning` describes.
py::array array_of(py::handle value, std::string_view name, std::string_view kinds,
                   std::string_view meaning);
/// Throws InputError unless the array has one of the shapes.
void check_shape(const py::array& array, std::string_view name,
                 const std::vector<Dimensions>& shapes);

/// Real numbers. Those held as float32 or float64 are read in place, whatever their strides, and
/// without the GIL.
class Reals {
 public:
  Reals(py::handle value, std::string_view name, const std::vector<Dimensions>& shapes);

  [[nodiscard]] py::ssize_t length(int axis = 0) const { return array_.shape(axis); }

  [[nodiscard]] double operator()(py::ssize_t i, py::ssize_t j = 0, py::ssize_t k = 0) const {
    const char* place = data_ + i * strides_[0] + j * strides_[1] + k * strides_[2];
    return is_double_ ? read<double>(place) : read<float>(place);
  }
  [[nodiscard]] Eigen::Vector3d row(py::ssize_t i) const {
    return {(*this)(i, 0), (*this)(i, 1), (*this)(i, 2)};
  }
  [[nodiscard]] Eigen::Vector3d row(py::ssize_t i, py::ssize_t j) const {
    return {(*this)(i, j, 0), (*this)(i, j, 1), (*this)(i, j, 2)};
  }

 private:
  template <class Number>
  static double read(const char* place) {
    Number number;
    std::memcpy(&number, place, sizeof number);
    return number;
  }

  py::array array_;
  const char* data_;
  std::array<py::ssize_t, 3> strides_{};
  bool is_double_;
};

/// `count` affine matrices of 3x4 or 4x4, for world = matrix @ point.
class Transforms {
 public:
  Transforms(py::handle value, py::ssize_t count)
      : numbers_(value, "transforms", {{count, 4, 4}, {count, 3, 4}}),
        has_last_row_(numbers_.length(1) == 4) {}

  [[nodiscard]] py::ssize_t length() const { return numbers_.length(); }
  /// Throws InputError if the matrix is not affine, as a transposed one is not.
  [[nodiscard]] Transform operator[](py::ssize_t index) const;

 private:
  Reals numbers_;
  bool has_last_row_;
};

/// Whole numbers below `end`, in C order.
std::vector<uint32_t> indices_of(py::handle value, std::string_view name, const Dimensions& shape,
                                 uint64_t end);

/// From a flag for each of `count` items, or a list of ids.
ItemSet item_set_of(py::handle value, std::string_view name, uint32_t count);

/// An array that takes over the vector.
template <class Value>
py::array_t<Value> to_array(std::vector<Value> values) {
  auto* owned = new std::vector<Value>(std::move(values));
  const py::capsule owner(owned, [](void* kept) { delete static_cast<std::vector<Value>*>(kept); });
  return py::array_t<Value>(std::ssize(*owned), owned->data(), owner);
}

}  // namespace cull::python
