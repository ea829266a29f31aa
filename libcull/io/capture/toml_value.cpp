#include "libcull/io/capture/toml_value.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "libcull/io/csv_header.h"
#include "libcull/scene/input_limits.h"

namespace cull {

TomlValue TomlValue::operator[](std::string_view key) const {
  return {is_table() ? node_->as_table()->get(key) : nullptr,
          fmt::format("{}{}{}", key_, key_.empty() ? "" : ".", key)};
}

void TomlValue::expect_keys(std::span<const std::string_view> keys) const {
  if (!is_table()) refuse_kind("a table");
  for (const auto& entry : *node_->as_table()) {
    if (std::ranges::contains(keys, entry.first.str())) continue;
    (*this)[entry.first.str()].refuse(
        fmt::format("is not known; the keys here are {}", fmt::join(keys, ", ")));
  }
}

std::string TomlValue::text() const {
  if (node_ == nullptr || !node_->is_string()) refuse_kind("text in quotes");
  return node_->as_string()->get();
}

bool TomlValue::flag() const {
  if (node_ == nullptr || !node_->is_boolean()) refuse_kind("true or false");
  return node_->as_boolean()->get();
}

double TomlValue::number() const {
  if (node_ == nullptr || !node_->is_number()) refuse_kind("a number");
  const double value = node_->is_integer() ? static_cast<double>(node_->as_integer()->get())
                                           : node_->as_floating_point()->get();
  if (!(std::abs(value) <= kLargestCoordinate)) refuse(kOutOfReach);
  return value;
}

uint32_t TomlValue::whole(uint32_t most) const {
  const double value = number();
  if (value < 0 || value > most || value != std::floor(value)) {
    refuse_kind(fmt::format("a whole number from 0 to {}", most));
  }
  return static_cast<uint32_t>(value);
}

size_t TomlValue::choice(std::span<const std::string_view> words) const {
  if (node_ != nullptr && node_->is_string()) {
    const auto found = std::ranges::find(words, simplified_name(text()), simplified_name);
    if (found != words.end()) return found - words.begin();
  }
  refuse_kind(fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
}

std::vector<TomlValue> TomlValue::list() const {
  if (!is_list()) return {*this};
  std::vector<TomlValue> values;
  for (const toml::node& node : *node_->as_array()) {
    values.push_back({&node, fmt::format("{}[{}]", key_, values.size())});
  }
  return values;
}

std::vector<TomlValue> TomlValue::list_of(size_t count) const {
  if (!is_list() || node_->as_array()->size() != count)
    refuse_kind(fmt::format("a list of {}", count));
  return list();
}

void TomlValue::refuse(std::string_view complaint) const {
  if (node_ == nullptr) throw InputError("{} {}", key_, complaint);
  throw InputError("line {}: {} {}", node_->source().begin.line, key_, complaint);
}

void TomlValue::refuse_kind(std::string_view wanted) const {
  refuse(fmt::format("{}must be {}", node_ == nullptr ? "is missing; it " : "", wanted));
}

}  // namespace cull
