#pragma once

#include <fmt/format.h>

#include <Eigen/Core>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/scene/error_place.h"

namespace cull::gltf {

/// A value in a glTF file's JSON, or the absence of one. Reading it as the wrong type throws an
/// InputError that names its place, such as `meshes[2].primitives[0].mode`.
class Field {
 public:
  Field() = default;
  explicit Field(const nlohmann::json& root) : root_(&root), value_(&root) {}

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_true() const;

  /// An optional member. Every member of an absent field is absent.
  Field operator[](std::string_view key) const;
  [[nodiscard]] Field required(std::string_view key) const;
  [[nodiscard]] Field extension(std::string_view name) const { return (*this)["extensions"][name]; }
  /// A member of `extras`, which may be anything if it is not an object.
  [[nodiscard]] Field extra(std::string_view key) const;
  [[nodiscard]] std::vector<std::string_view> keys() const;

  /// An absent array is empty.
  [[nodiscard]] size_t size() const;
  [[nodiscard]] Field at(size_t index) const;
  [[nodiscard]] std::vector<Field> items() const;

  // Each of these gives its argument for an absent field.
  [[nodiscard]] double number(double absent = 0) const;
  /// Whole, not negative and below 2^40, so that sums and products with strides cannot overflow.
  [[nodiscard]] uint64_t count(uint64_t absent = 0) const;
  /// Also takes 0 and 1, which is how Blender writes custom properties.
  [[nodiscard]] bool flag(bool absent = false) const;
  [[nodiscard]] std::string_view text(std::string_view absent = {}) const;
  template <int N>
  [[nodiscard]] Eigen::Vector<double, N> numbers(Eigen::Vector<double, N> absent) const {
    read_numbers({absent.data(), N});
    return absent;
  }

  /// This field as a checked index into a top-level array, and the entry that it points at.
  [[nodiscard]] uint32_t index_into(std::string_view array) const;
  [[nodiscard]] Field entry_of(std::string_view array) const;

  /// Searches the whole file, so it is for messages only.
  [[nodiscard]] std::string place() const;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }

  /// Runs `work`, putting this field's place in front of the message of any InputError.
  template <class Work>
  decltype(auto) blame(const Work& work) const {
    return naming_errors([&] { return place(); }, work);
  }

 private:
  Field(const nlohmann::json* root, const nlohmann::json* value) : root_(root), value_(value) {}
  void read_numbers(std::span<double> numbers) const;

  const nlohmann::json* root_ = nullptr;
  const nlohmann::json* value_ = nullptr;
};

}  // namespace cull::gltf
