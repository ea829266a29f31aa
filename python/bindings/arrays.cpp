#include "python/bindings/arrays.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "libcull/scene/error.h"

namespace cull::python {
namespace {

std::string shape_text(std::span<const py::ssize_t> shape) {
  std::vector<std::string> lengths;
  for (const py::ssize_t length : shape) {
    lengths.push_back(length == kAnyLength ? "N" : std::to_string(length));
  }
  return fmt::format("({}{})", fmt::join(lengths, ", "), lengths.size() == 1 ? "," : "");
}

}  // namespace

py::array array_of(py::handle value, std::string_view name, std::string_view kinds,
                   std::string_view meaning) {
  py::array array = py::module_::import("numpy").attr("asarray")(value);
  // An empty list has no type of its own.
  const bool is_empty_list = array.size() == 0 && !py::isinstance<py::array>(value);
  if (!kinds.contains(array.dtype().kind()) && !is_empty_list) {
    throw py::type_error(
        fmt::format("{} must hold {}, not {}", name, meaning,
                    value.is_none() ? "None" : std::string(py::str(array.dtype()))));
  }
  return array;
}

void check_shape(const py::array& array, std::string_view name,
                 const std::vector<Dimensions>& shapes) {
  const std::span<const py::ssize_t> actual(array.shape(), array.ndim());
  const auto fits = [](py::ssize_t wanted, py::ssize_t length) {
    return wanted == kAnyLength || wanted == length;
  };
  std::vector<std::string> allowed;
  for (const Dimensions& shape : shapes) {
    if (std::ranges::equal(shape, actual, fits)) return;
    allowed.push_back(shape_text(shape));
  }
  throw InputError("{} must have the shape {}, not {}", name, fmt::join(allowed, " or "),
                   shape_text(actual));
}

Reals::Reals(py::handle value, std::string_view name, const std::vector<Dimensions>& shapes)
    : array_(array_of(value, name, "fiu", "real numbers")) {
  check_shape(array_, name, shapes);
  is_double_ = !array_.dtype().equal(py::dtype::of<float>());
  if (is_double_) array_ = py::array_t<double, py::array::forcecast>(array_);
  data_ = static_cast<const char*>(array_.data());
  std::copy_n(array_.strides(), array_.ndim(), strides_.begin());
}

Transform Transforms::operator[](py::ssize_t index) const {
  // Inverting a matrix in floats leaves this much in its last row.
  constexpr double kRounding = 1e-5;
  if (has_last_row_ && !(numbers_.row(index, 3).lpNorm<1>() <= kRounding &&
                         std::abs(numbers_(index, 3, 3) - 1) <= kRounding)) {
    throw InputError("the last row of transform {} is not 0, 0, 0, 1; is it transposed?", index);
  }
  Transform transform;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column)
      transform(row, column) = numbers_(index, row, column);
  }
  return transform;
}

std::vector<uint32_t> indices_of(py::handle value, std::string_view name, const Dimensions& shape,
                                 uint64_t end) {
  const py::array given = array_of(value, name, "iu", "integers");
  check_shape(given, name, {shape});
  const py::array_t<int64_t, py::array::c_style | py::array::forcecast> numbers(given);
  const std::span<const int64_t> all(numbers.data(), numbers.size());
  for (const int64_t index : all) {
    if (index < 0 || static_cast<uint64_t>(index) >= end) {
      throw InputError("{} holds {}, but must be at least 0 and below {}", name, index, end);
    }
  }
  return {all.begin(), all.end()};
}

ItemSet item_set_of(py::handle value, std::string_view name, uint32_t count) {
  const py::array given = array_of(value, name, "biu", "booleans or integer ids");
  ItemSet set(count);
  if (given.dtype().kind() == 'b') {
    check_shape(given, name, {{count}});
    const auto flags = given.unchecked<uint8_t, 1>();
    for (uint32_t item = 0; item < count; ++item) {
      if (flags(item) != 0) set.insert(item);
    }
    return set;
  }
  const std::vector<uint32_t> ids = indices_of(value, name, {kAnyLength}, count);
  for (const uint32_t item : ids) {
    // Most likely flags held as 0 and 1, which would pass for the ids of two objects.
    if (set.contains(item)) {
      throw InputError("{} lists id {} twice; flags must have the dtype bool", name, item);
    }
    set.insert(item);
  }
  return set;
}

}  // namespace cull::python
