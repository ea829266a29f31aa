#include "libcull/methods/pvs/packed_sets.h"

#include <algorithm>
#include <utility>

#include "libcull/methods/pvs/byte_stream.h"

namespace cull::pvs {
namespace {

static_assert(std::endian::native == std::endian::little,
              "bitsets are stored as they lie in memory");

enum Halves : uint8_t { kFirstHalf, kSecondHalf, kBothHalves, kKindsOfHalves };

std::vector<uint64_t> codes_of(std::span<const CellKey> cells) {
  std::vector<uint64_t> codes(cells.size());
  std::ranges::transform(cells, codes.begin(), &CellKey::code);
  return codes;
}

/// How many cells lie before the highest bit in which their codes differ.
size_t first_half_of(std::span<const uint64_t> codes) {
  const uint64_t bit = std::bit_floor(codes.front() ^ codes.back());
  return std::ranges::partition_point(codes, [&](uint64_t code) { return (code & bit) == 0; }) -
         codes.begin();
}

/// Fills a record for each node, parents first. Returns the union.
ItemSet pack_tree(std::span<const uint64_t> codes, std::span<const ItemSet> sets,
                  std::span<std::string> records) {
  if (sets.size() == 1) return sets[0];
  const size_t half = first_half_of(codes);
  const ItemSet first = pack_tree(codes.first(half), sets.first(half), records.subspan(1));
  const ItemSet second = pack_tree(codes.subspan(half), sets.subspan(half), records.subspan(half));
  ItemSet both = first | second;
  uint64_t length = 0;
  Halves kind = kBothHalves;
  const auto end_run = [&] {
    if (length > 0) put_number(records[0], (std::exchange(length, 0) - 1) * kKindsOfHalves + kind);
  };
  both.for_each([&](uint32_t item) {
    const Halves own =
        !second.contains(item) ? kFirstHalf : (first.contains(item) ? kBothHalves : kSecondHalf);
    if (own != kind) end_run();
    kind = own;
    ++length;
  });
  end_run();
  return both;
}

void leave_out(Halves other_half, std::string_view record, ItemSet& set) {
  ByteReader runs(record);
  uint64_t left = 0;
  bool is_left_out = false;
  set.for_each([&](uint32_t item) {
    if (left == 0) {
      const uint64_t run = runs.number();
      left = run / kKindsOfHalves + 1;
      is_left_out = run % kKindsOfHalves == other_half;
    }
    --left;
    if (is_left_out) set.erase(item);
  });
}

}  // namespace

std::string to_runs(const ItemSet& set) {
  std::string runs;
  uint32_t start = 0;
  uint32_t end = 0;
  set.for_each([&](uint32_t item) {
    if (item != end || runs.empty()) {
      if (!runs.empty()) put_number(runs, end - start);
      put_number(runs, item - end);
      start = item;
    }
    end = item + 1;
  });
  if (!runs.empty()) put_number(runs, end - start);
  return runs;
}

ItemSet from_runs(std::string_view runs, uint32_t item_count) {
  ItemSet set(item_count);
  ByteReader reader(runs);
  for (uint32_t item = 0; !reader.rest().empty();) {
    item += reader.number(item_count - item);
    for (uint64_t left = reader.number(item_count - item); left > 0; --left) set.insert(item++);
  }
  return set;
}

std::string PackedSets::pack(std::span<const CellKey> cells, std::span<const ItemSet> sets,
                             PvsStorage storage) {
  std::vector<std::string> records(sets.size());
  if (storage == PvsStorage::hierarchy) {
    records[0] = to_runs(pack_tree(codes_of(cells), sets, std::span(records).subspan(1)));
  } else if (storage == PvsStorage::runs) {
    std::ranges::transform(sets, records.begin(), to_runs);
  } else {
    std::ranges::transform(sets, records.begin(), [](const ItemSet& set) {
      return std::string(reinterpret_cast<const char*>(set.words().data()),
                         std::span(set.words()).size_bytes());
    });
  }
  std::string bytes;
  for (const std::string& each : records) put_record(bytes, each);
  return bytes;
}

PackedSets::PackedSets(std::string bytes, std::span<const CellKey> cells, uint32_t item_count,
                       PvsStorage storage)
    : bytes_(std::move(bytes)),
      record_starts_(cells.size()),
      codes_(codes_of(cells)),
      item_count_(item_count),
      storage_(storage) {
  ByteReader reader(bytes_);
  for (size_t& start : record_starts_) {
    start = bytes_.size() - reader.rest().size();
    reader.record();
  }
  ByteReader::require(reader.rest().empty());
}

std::string_view PackedSets::record(size_t index) const {
  return ByteReader(std::string_view(bytes_).substr(record_starts_[index])).record();
}

size_t PackedSets::cell_holding(const Eigen::Vector3i& unit) const {
  return std::ranges::upper_bound(codes_, CellKey{unit}.code()) - codes_.begin() - 1;
}

ItemSet PackedSets::set_of(size_t cell) const {
  if (storage_ == PvsStorage::runs) return from_runs(record(cell), item_count_);
  if (storage_ == PvsStorage::bitsets) {
    ItemSet set(item_count_);
    const std::string_view bits = record(cell);
    ByteReader::require(bits.size() == std::span(set.words()).size_bytes());
    std::ranges::copy(bits, reinterpret_cast<char*>(set.words().data()));
    return set & ItemSet::all(item_count_);
  }
  ItemSet set = from_runs(record(0), item_count_);
  std::span<const uint64_t> codes = codes_;
  for (size_t node = 1; codes.size() > 1;) {
    const size_t half = first_half_of(codes);
    const bool is_first = codes_[cell] < codes[half];
    leave_out(is_first ? kSecondHalf : kFirstHalf, record(node), set);
    codes = is_first ? codes.first(half) : codes.subspan(half);
    node += is_first ? 1 : half;
  }
  return set;
}

}  // namespace cull::pvs
