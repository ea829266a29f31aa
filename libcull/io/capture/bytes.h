#pragma once

#include <bit>
#include <cstring>

namespace cull {

static_assert(std::endian::native == std::endian::little, "captures are little-endian");

/// From any alignment.
template <class Number>
Number load_bytes(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

template <class Number>
void store_bytes(Number number, char* bytes) {
  std::memcpy(bytes, &number, sizeof number);
}

}  // namespace cull
