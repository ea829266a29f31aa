#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/golden/snapshot.h"

namespace cull {

/// A layer that only one side has is empty on the other.
struct LayerChange {
  SnapshotLayer expected;
  SnapshotLayer actual;
  std::vector<uint32_t> places;  ///< Of the words that differ. Empty if the sizes do.
};

/// The first view that differs.
struct GoldenMismatch {
  int64_t frame = 0;
  std::string view;
  /// If the two sides do not hold the same views, says how.
  std::string misalignment;
  /// At most one of each kind; of the pyramid, the finest level.
  std::vector<LayerChange> changes;
};

struct GoldenComparison {
  bool is_missing = false;
  uint64_t views = 0;
  uint64_t differing_views = 0;
  std::optional<GoldenMismatch> mismatch;

  [[nodiscard]] bool passes() const { return !is_missing && !mismatch; }
};

/// Plays the job and compares it with the file, bit for bit. It writes nothing. Throws InputError
/// if the file is damaged or of a newer format.
GoldenComparison check_golden(const Job& job, const std::filesystem::path& file,
                              std::span<Observer* const> observers = {});

/// The same, and then replaces the file unless it passed. A damaged one counts as missing; one of a
/// newer format is refused.
GoldenComparison accept_golden(const Job& job, const std::filesystem::path& file,
                               std::span<Observer* const> observers = {});

}  // namespace cull
