#include "libcull/io/gltf/field.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace cull::gltf {
namespace {

/// Appends the way from `from` down to `target`. glTF nests only a few levels, but extras can
/// nest deeper than the stack.
bool append_place(const nlohmann::json& from, const nlohmann::json* target, int depth_left,
                  std::string& place) {
  if (&from == target) return true;
  if (depth_left == 0 || !from.is_structured()) return false;
  for (auto child = from.begin(); child != from.end(); ++child) {
    if (!append_place(*child, target, depth_left - 1, place)) continue;
    place.insert(0,
                 from.is_array() ? fmt::format("[{}]", child - from.begin()) : "." + child.key());
    return true;
  }
  return false;
}

}  // namespace

bool Field::is_object() const {
  return value_ != nullptr && value_->is_object();
}

bool Field::is_true() const {
  return value_ != nullptr && value_->is_boolean() && value_->get<bool>();
}

Field Field::operator[](std::string_view key) const {
  if (value_ == nullptr) return *this;
  if (!value_->is_object()) fail("must be an object");
  const auto member = value_->find(key);
  return {root_, member == value_->end() || member->is_null() ? nullptr : &*member};
}

Field Field::required(std::string_view key) const {
  const Field member = (*this)[key];
  if (!member) fail("\"{}\" is missing", key);
  return member;
}

Field Field::extra(std::string_view key) const {
  const Field extras = (*this)["extras"];
  return extras.is_object() ? extras[key] : Field();
}

std::vector<std::string_view> Field::keys() const {
  std::vector<std::string_view> keys;
  if (value_ == nullptr) return keys;
  if (!value_->is_object()) fail("must be an object");
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    keys.emplace_back(member.key());
  }
  return keys;
}

size_t Field::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) fail("must be an array");
  return value_->size();
}

Field Field::at(size_t index) const {
  if (index >= size()) fail("has no entry {}", index);
  return {root_, &(*value_)[index]};
}

std::vector<Field> Field::items() const {
  std::vector<Field> items(size());
  for (size_t index = 0; index < items.size(); ++index) items[index] = at(index);
  return items;
}

double Field::number(double absent) const {
  if (value_ == nullptr) return absent;
  if (!value_->is_number()) fail("must be a number");
  return value_->get<double>();
}

uint64_t Field::count(uint64_t absent) const {
  if (value_ == nullptr) return absent;
  const double value = number();
  if (value < 0 || value >= 0x1p40 || value != std::floor(value)) {
    fail("must be a whole number from 0 to below 2^40, not {}", value);
  }
  return static_cast<uint64_t>(value);
}

bool Field::flag(bool absent) const {
  if (value_ == nullptr) return absent;
  if (value_->is_boolean()) return value_->get<bool>();
  if (!value_->is_number() || (number() != 0 && number() != 1)) fail("must be true or false");
  return number() == 1;
}

std::string_view Field::text(std::string_view absent) const {
  if (value_ == nullptr) return absent;
  if (!value_->is_string()) fail("must be a string");
  return value_->get_ref<const std::string&>();
}

void Field::read_numbers(std::span<double> numbers) const {
  if (value_ == nullptr) return;
  if (size() != numbers.size()) fail("must hold {} numbers, not {}", numbers.size(), size());
  for (size_t index = 0; index < numbers.size(); ++index) numbers[index] = at(index).number();
}

uint32_t Field::index_into(std::string_view array) const {
  const size_t entries = Field(*root_)[array].size();
  const uint64_t index = count();
  if (index >= entries) fail("{}[{}] does not exist; there are {}", array, index, entries);
  return static_cast<uint32_t>(index);
}

Field Field::entry_of(std::string_view array) const {
  return value_ == nullptr ? *this : Field(*root_)[array].at(index_into(array));
}

std::string Field::place() const {
  constexpr int kDeepestProperty = 12;
  std::string place;
  if (value_ != nullptr) append_place(*root_, value_, kDeepestProperty, place);
  return place.empty() ? "top level" : place.substr(1);
}

}  // namespace cull::gltf
