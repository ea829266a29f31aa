#pragma once

#include <map>

#include "libcull/io/capture/capture.h"
#include "libcull/io/capture/toml_value.h"

namespace cull {

/// The files of a capture, each read once.
class CaptureFiles {
 public:
  explicit CaptureFiles(FileSource source) : source_(std::move(source)) {}

  /// The bytes last as long as this. An InputError starts with the name.
  std::string_view bytes_of(const std::string& name);

 private:
  FileSource source_;
  std::map<std::string, std::string> contents_;
};

enum class NumberType : uint8_t { u8, u16, u32, f16, f32, f64 };

/// Numbers at the same place in each record of a buffer.
class BufferField {
 public:
  /// `field` is a byte offset in the record, or a table with `offset` and perhaps `type`.
  /// That table or else `buffer` has `file`, `start` and `stride`. Records are tight by default.
  BufferField(const TomlValue& field, const TomlValue& buffer, NumberType usual_type,
              uint32_t numbers, CaptureFiles& files);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] uint64_t records() const {
    return bytes_.size() < start_ ? 0 : (bytes_.size() - start_) / stride_;
  }
  /// Throws InputError, with the sizes, unless the file holds a whole number of records.
  [[nodiscard]] uint64_t whole_records() const;
  /// Throws InputError, with the sizes, if the file is too short.
  void check_holds(uint64_t records) const;

  [[nodiscard]] double number(uint64_t record, uint32_t index = 0) const;
  /// The same, but throws InputError unless it is a whole number below `end`.
  [[nodiscard]] uint64_t index(uint64_t record, uint64_t end) const;

 private:
  std::string file_;
  std::string_view bytes_;
  NumberType type_;
  uint64_t start_ = 0;
  uint64_t offset_ = 0;
  uint64_t size_ = 0;
  uint64_t stride_ = 0;
};

/// The `count` of a buffer's table: a number, or where in a buffer a counter lies.
uint64_t stated_count(const TomlValue& buffer, CaptureFiles& files);

}  // namespace cull
