#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace cull {

/// A value of a TOML file, perhaps absent. One that is absent or of another kind than asked for
/// throws InputError, with its line and key. The document must outlive it.
class TomlValue {
 public:
  explicit TomlValue(const toml::table& document) : node_(&document) {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is_table() const { return node_ != nullptr && node_->is_table(); }
  [[nodiscard]] bool is_list() const { return node_ != nullptr && node_->is_array(); }

  /// Absent unless this is a table with that key.
  TomlValue operator[](std::string_view key) const;
  /// This if it is there.
  [[nodiscard]] TomlValue or_else(const TomlValue& other) const { return *this ? *this : other; }
  /// This must be a table, with no other keys.
  void expect_keys(std::span<const std::string_view> keys) const;
  void expect_keys(std::initializer_list<std::string_view> keys) const {
    expect_keys({keys.begin(), keys.end()});
  }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  /// Within `kLargestCoordinate`.
  [[nodiscard]] double number() const;
  [[nodiscard]] uint32_t whole(uint32_t most = UINT32_MAX) const;
  /// Which of the words it is, whatever its case and punctuation.
  [[nodiscard]] size_t choice(std::span<const std::string_view> words) const;
  [[nodiscard]] size_t choice(std::initializer_list<std::string_view> words) const {
    return choice({words.begin(), words.end()});
  }
  /// A value that is no list is a list of itself.
  [[nodiscard]] std::vector<TomlValue> list() const;
  [[nodiscard]] std::vector<TomlValue> list_of(size_t count) const;

  /// `complaint` follows the key.
  [[noreturn]] void refuse(std::string_view complaint) const;

 private:
  TomlValue(const toml::node* node, std::string key) : node_(node), key_(std::move(key)) {}
  [[noreturn]] void refuse_kind(std::string_view wanted) const;

  const toml::node* node_;
  std::string key_;
};

}  // namespace cull
