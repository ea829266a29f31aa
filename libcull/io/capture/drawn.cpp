#include <algorithm>

#include "libcull/io/capture/object_buffers.h"
#include "libcull/io/csv_header.h"
#include "libcull/io/csv_number.h"
#include "libcull/io/csv_records.h"
#include "libcull/io/whole_number.h"

namespace cull {
namespace {

enum class DrawnKind : uint8_t { flags, ids, bits };

/// A number a line, perhaps below a heading.
std::vector<uint32_t> numbers_in_text(std::string_view text, const std::string& file) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  std::vector<uint32_t> numbers;
  for (uint32_t line = 1; !text.empty(); ++line) {
    const std::string_view cell = trim_cell(take_line(text));
    const bool is_heading = numbers.empty() && cell.find_first_of("0123456789") == cell.npos;
    if (cell.empty() || cell.starts_with('#') || is_heading) continue;
    const int64_t number = whole_number(cell).value_or(-1);
    if (number < 0 || number > UINT32_MAX) {
      throw InputError("{}: line {}: {} is not one whole number", file, line, quoted_cell(cell));
    }
    numbers.push_back(number);
  }
  return numbers;
}

/// A bitset's buffer may have room to spare, so its size alone does not give flags away.
void refuse_flags_as_bits(const BufferField& field, uint64_t words, uint64_t objects) {
  const uint64_t end = std::min(field.records(), objects);
  bool is_set_past_words = false;
  for (uint64_t i = 0; i < end; ++i) {
    if (field.number(i) > 1) return;
    is_set_past_words |= i >= words && field.number(i) == 1;
  }
  if (end < objects || !is_set_past_words) return;
  throw InputError(
      "{}: {} objects need {} words of bits, but it has a 0 or 1 for each; is its kind \"flags\"?",
      field.file(), objects, words);
}

/// `needed` is how many there must be, unless they are ids.
std::vector<uint32_t> numbers_in_buffer(const TomlValue& section, DrawnKind kind, uint64_t needed,
                                        CaptureFiles& files) {
  if (kind == DrawnKind::ids && !section["count"]) {
    section["count"].refuse("is missing; without it, old ids past the list's end would count");
  }
  const BufferField field(section, section, NumberType::u32, 1, files);
  uint64_t count = needed;
  if (section["count"]) {
    count = stated_count(section, files);
  } else if (kind == DrawnKind::flags) {
    count = field.whole_records();
  }
  field.check_holds(count);
  std::vector<uint32_t> numbers(count);
  for (uint64_t i = 0; i < count; ++i) numbers[i] = field.index(i, uint64_t{1} << 32);
  return numbers;
}

}  // namespace

void read_drawn(const TomlValue& section, CaptureFiles& files, std::span<CapturedBound> bounds) {
  const std::string file = section["file"].text();
  const std::string extension = simplified_name(std::filesystem::path(file).extension().string());
  const bool is_text = extension == "csv" || extension == "txt";
  const auto kind = static_cast<DrawnKind>(section["kind"].choice({"flags", "ids", "bits"}));
  if (is_text) {
    section.expect_keys({"file", "kind"});
  } else if (kind == DrawnKind::bits) {
    section.expect_keys({"file", "kind", "start"});
  } else {
    section.expect_keys({"file", "kind", "start", "stride", "offset", "type", "count"});
  }
  const uint64_t needed = kind == DrawnKind::bits ? (bounds.size() + 31) / 32 : bounds.size();
  if (kind == DrawnKind::bits && !is_text) {
    refuse_flags_as_bits({section, section, NumberType::u32, 1, files}, needed, bounds.size());
  }
  const std::vector<uint32_t> numbers = is_text ? numbers_in_text(files.bytes_of(file), file)
                                                : numbers_in_buffer(section, kind, needed, files);
  if (kind == DrawnKind::ids) {
    for (const uint32_t id : numbers) {
      if (id >= bounds.size()) {
        throw InputError("{}: it lists id {}, but there are {} objects", file, id, bounds.size());
      }
      bounds[id].is_drawn = true;
    }
    return;
  }
  if (numbers.size() != needed) {
    throw InputError("{}: it has {} {}, but {} objects need {}", file, numbers.size(),
                     kind == DrawnKind::bits ? "words" : "flags", bounds.size(), needed);
  }
  for (size_t i = 0; i < bounds.size(); ++i) {
    bounds[i].is_drawn =
        (kind == DrawnKind::bits ? numbers[i / 32] >> (i % 32) & 1 : numbers[i]) != 0;
  }
}

}  // namespace cull
