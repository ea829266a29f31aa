#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"

namespace cull {

/// Golden files store these numbers.
enum class LayerKind : uint8_t { ids, depth, pyramid, verdicts };
inline constexpr LayerKind kLayerKinds[] = {LayerKind::ids, LayerKind::depth, LayerKind::pyramid,
                                            LayerKind::verdicts};

std::string_view name_of(LayerKind kind);

/// Ids, the bits of reverse depth, one level's nearness, or a Verdict for each item in one row.
struct SnapshotLayer {
  LayerKind kind = LayerKind::ids;
  int level = 0;
  int width = 0;
  int height = 0;
  int samples = 1;
  std::vector<uint32_t> words;  ///< Row after row, then sample after sample.

  bool operator==(const SnapshotLayer&) const = default;
};

/// All that a golden holds of one view of one frame. Ids and depth are those behind the view's last
/// pyramid or, if it has none, those of the items drawn.
struct Snapshot {
  int64_t frame = 0;
  std::string view;
  std::vector<SnapshotLayer> layers;

  bool operator==(const Snapshot&) const = default;
};

/// Plays the job's one recipe on its backend, with no rays. Throws InputError if nothing was ever
/// in view, since any two such runs would agree.
void take_snapshots(const Job& job, const std::function<void(Snapshot)>& receive,
                    std::span<Observer* const> observers = {});

}  // namespace cull
