#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "libcull/scene/error.h"

namespace cull::pvs {

/// Seven bits a byte, the lowest first; the eighth says that more follow.
inline void put_number(std::string& bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

inline void put_real(std::string& bytes, double real) {
  put_number(bytes, std::bit_cast<uint64_t>(real));
}

inline void put_record(std::string& bytes, std::string_view record) {
  put_number(bytes, record.size());
  bytes += record;
}

/// Reads what those wrote. Throws InputError for anything else.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(uint64_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  uint64_t number(uint64_t most = UINT64_MAX) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const auto byte = static_cast<uint8_t>(take(1)[0]);
      number |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(number <= most);
    return number;
  }

  double real() { return std::bit_cast<double>(number()); }
  std::string_view record() { return take(number()); }

  static void require(bool holds) {
    if (!holds) throw InputError("the baked sets are damaged; bake again");
  }

 private:
  std::string_view rest_;
};

}  // namespace cull::pvs
