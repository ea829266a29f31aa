#include "libcull/io/capture/buffer_field.h"

#include <cmath>

#include "libcull/io/capture/bytes.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

uint64_t number_size(NumberType type) {
  constexpr uint64_t kSizes[] = {1, 2, 4, 2, 4, 8};
  return kSizes[static_cast<size_t>(type)];
}

}  // namespace

std::string_view CaptureFiles::bytes_of(const std::string& name) {
  if (!contents_.contains(name)) {
    contents_[name] = naming_errors([&] { return name; }, [&] { return source_(name); });
  }
  return contents_[name];
}

BufferField::BufferField(const TomlValue& field, const TomlValue& buffer, NumberType usual_type,
                         uint32_t numbers, CaptureFiles& files)
    : type_(usual_type) {
  if (const TomlValue type = field["type"]) {
    type_ = static_cast<NumberType>(type.choice({"u8", "u16", "u32", "f16", "f32", "f64"}));
  }
  if (const TomlValue offset = field.is_table() ? field["offset"] : field) offset_ = offset.whole();
  const TomlValue& holder = field["file"] ? field : buffer;
  file_ = holder["file"].text();
  bytes_ = files.bytes_of(file_);
  size_ = numbers * number_size(type_);
  if (const TomlValue start = field["start"].or_else(holder["start"])) start_ = start.whole();
  const TomlValue stride = field["stride"].or_else(holder["stride"]);
  stride_ = stride ? stride.whole() : offset_ + size_;
  if (offset_ + size_ > stride_) {
    field.refuse(fmt::format("ends at byte {}, past the stride of {}", offset_ + size_, stride_));
  }
}

uint64_t BufferField::whole_records() const {
  if (bytes_.size() < start_ || (bytes_.size() - start_) % stride_ != 0) {
    throw InputError(
        "{}: it has {} bytes, which from byte {} on is no whole number of {}-byte records; mend "
        "the stride, or state a count",
        file_, bytes_.size(), start_, stride_);
  }
  return records();
}

void BufferField::check_holds(uint64_t records) const {
  const uint64_t needed = records == 0 ? 0 : start_ + (records - 1) * stride_ + offset_ + size_;
  if (bytes_.size() >= needed) return;
  throw InputError("{}: it has {} bytes, but needs {} for {} records of {} bytes", file_,
                   bytes_.size(), needed, records, stride_);
}

double BufferField::number(uint64_t record, uint32_t index) const {
  const char* at = &bytes_[start_ + record * stride_ + offset_ + index * number_size(type_)];
  switch (type_) {
    case NumberType::u8:
      return load_bytes<uint8_t>(at);
    case NumberType::u16:
      return load_bytes<uint16_t>(at);
    case NumberType::u32:
      return load_bytes<uint32_t>(at);
    case NumberType::f16:
      return read_texel(TexelFormat::r16f, at);
    case NumberType::f32:
      return load_bytes<float>(at);
    default:
      return load_bytes<double>(at);
  }
}

uint64_t BufferField::index(uint64_t record, uint64_t end) const {
  const double value = number(record);
  if (!(value >= 0 && value < static_cast<double>(end)) || value != std::floor(value)) {
    throw InputError("{}: record {} holds {}, but must be below {}", file_, record, value, end);
  }
  return static_cast<uint64_t>(value);
}

uint64_t stated_count(const TomlValue& buffer, CaptureFiles& files) {
  const TomlValue count = buffer["count"];
  if (!count.is_table()) return count.whole(kItemLimit.most);
  count.expect_keys({"file", "offset", "type"});
  if (!count["file"]) count["file"].refuse("is missing");
  const BufferField counter(count, count, NumberType::u32, 1, files);
  counter.check_holds(1);
  return counter.index(0, kItemLimit.most + 1);
}

}  // namespace cull
