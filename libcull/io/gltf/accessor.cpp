#include "libcull/io/gltf/accessor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace cull::gltf {
namespace {

size_t component_size(ComponentType type) {
  return with_component_type(type, [](auto zero) { return sizeof zero; });
}

ComponentType read_component_type(Field owner) {
  const Field code = owner.required("componentType");
  using enum ComponentType;
  for (const ComponentType type : {int8, uint8, int16, uint16, uint32, float32}) {
    if (code.count() == static_cast<uint64_t>(type)) return type;
  }
  code.fail("{} is not supported", code.count());
}

int read_component_count(Field type) {
  for (const int components : {1, 2, 3, 4, 16}) {
    if (type.text() == accessor_type(components)) return components;
  }
  type.fail("{} is not supported here", type.text());
}

void expect_index_type(Field owner, ComponentType type) {
  using enum ComponentType;
  if (type != uint8 && type != uint16 && type != uint32) {
    owner.fail("indices must be unsigned integers");
  }
}

uint32_t load_index(const char* bytes, ComponentType type) {
  return with_component_type(type, [&](auto index) {
    std::memcpy(&index, bytes, sizeof index);
    return static_cast<uint32_t>(index);
  });
}

/// The `length` bytes that `owner` names with a bufferView and a byteOffset.
std::string_view bytes_in_view(Document& document, Field owner, uint64_t length) {
  const std::string_view view = document.view_bytes(owner.required("bufferView"));
  const uint64_t offset = owner["byteOffset"].count();
  if (offset + length > view.size()) {
    owner.fail("it ends at byte {} of a buffer view of {}", offset + length, view.size());
  }
  return view.substr(offset, length);
}

}  // namespace

ElementFormat::ElementFormat(Field accessor)
    : type(read_component_type(accessor)),
      components(read_component_count(accessor.required("type"))),
      normalized(accessor["normalized"].flag()) {}

size_t ElementFormat::size() const {
  return components * component_size(type);
}

Accessor::Accessor(Field index, std::string packed)
    : field_(index.entry_of("accessors")),
      format_(field_),
      count_(packed.size() / format_.size()),
      stride_(format_.size()),
      owned_(std::move(packed)) {}

Accessor::Accessor(Document& document, Field index) : Accessor(index, "") {
  count_ = field_.required("count").count();
  if (count_ == 0) return;
  if (const Field view = field_["bufferView"].entry_of("bufferViews")) {
    constexpr size_t kLongestStride = 252;
    if (view["byteStride"].count() != 0) stride_ = view["byteStride"].count();
    if (stride_ < format_.size() || stride_ > kLongestStride) {
      view.fail("a stride of {} does not suit elements of {} bytes", stride_, format_.size());
    }
    in_view_ = bytes_in_view(document, field_, (count_ - 1) * stride_ + format_.size());
  } else {
    field_.blame([&] { kBareAccessorLimit.check(count_); });
  }

  if (in_view_.empty() || field_["sparse"]) {
    field_.blame([&] { document.budget().spend(count_ * stride_); });
    owned_ = in_view_;
    owned_.resize(count_ * stride_);
    if (field_["sparse"]) apply_sparse(document, field_["sparse"]);
  }
}

void Accessor::apply_sparse(Document& document, Field sparse) {
  const uint64_t changes = sparse.required("count").count();
  const Field targets = sparse.required("indices");
  const ComponentType index_type = read_component_type(targets);
  expect_index_type(targets, index_type);
  const size_t index_size = component_size(index_type);
  const size_t size = format_.size();
  const std::string_view indices = bytes_in_view(document, targets, changes * index_size);
  const std::string_view values =
      bytes_in_view(document, sparse.required("values"), changes * size);
  for (size_t change = 0; change < changes; ++change) {
    const uint32_t element = load_index(&indices[change * index_size], index_type);
    if (element >= count_) targets.fail("element {} does not exist; there are {}", element, count_);
    std::memcpy(&owned_[element * stride_], &values[change * size], size);
  }
}

void Accessor::expect_components(int components) const {
  if (format_.components != components) {
    field_.fail("its type must be {} here, not {}", accessor_type(components),
                accessor_type(format_.components));
  }
}

void Accessor::expect_count(size_t count) const {
  if (count_ != count) field_.fail("it has {} elements where {} are needed", count_, count);
}

void Accessor::read(size_t element, float* numbers) const {
  with_component_type(format_.type, [&]<class Stored>(Stored stored) {
    for (int component = 0; component < format_.components; ++component) {
      std::memcpy(&stored, element_at(element) + component * sizeof stored, sizeof stored);
      auto number = static_cast<float>(stored);
      if constexpr (std::is_integral_v<Stored>) {
        constexpr auto kLargest = static_cast<float>(std::numeric_limits<Stored>::max());
        if (format_.normalized) number = std::max(number / kLargest, -1.0F);
      } else if (!std::isfinite(number)) {
        field_.fail("element {} is NaN or infinite", element);
      }
      numbers[component] = number;
    }
  });
}

std::vector<float> Accessor::floats(int components, DecodingBudget& budget) const {
  expect_components(components);
  field_.blame([&] { budget.spend(count_ * components * sizeof(float)); });
  std::vector<float> numbers(count_ * components);
  for (size_t element = 0; element < count_; ++element) {
    read(element, &numbers[element * components]);
  }
  return numbers;
}

std::vector<uint32_t> Accessor::indices(DecodingBudget& budget) const {
  expect_components(1);
  expect_index_type(field_, format_.type);
  field_.blame([&] { budget.spend(count_ * sizeof(uint32_t)); });
  std::vector<uint32_t> indices(count_);
  for (size_t element = 0; element < count_; ++element) {
    indices[element] = load_index(element_at(element), format_.type);
  }
  return indices;
}

}  // namespace cull::gltf
