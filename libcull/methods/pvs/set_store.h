#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "libcull/methods/pvs/bake_cell.h"
#include "libcull/methods/pvs/pvs_file.h"
#include "libcull/scene/view.h"

namespace cull::pvs {

/// The visible sets of one scene: those of a file, or else each baked when it is first asked for.
/// Any number of threads may use it.
class SetStore {
 public:
  /// Views and recipes with the same bake get the same store, for as long as one holds it. The
  /// scene must outlive it.
  static std::shared_ptr<SetStore> shared(const Scene& scene, PvsSettings settings);
  SetStore(const Scene& scene, PvsSettings settings);

  /// As they were in baking.
  [[nodiscard]] const PvsSettings& settings() const { return settings_; }
  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  /// The cells whose sets a view unites. None if the view starts outside the region, or in more
  /// cells than a lookup is worth.
  std::vector<CellKey> cells_for(const View& view, bool unite, double border);
  std::shared_ptr<const CellSet> set_of(const CellKey& cell);
  uint64_t bytes();
  /// For a file, it is made on first use.
  const BakeWorld& world();

 private:
  const Scene* scene_;
  PvsSettings settings_;
  std::optional<BakedSets> file_;
  CellLayout layout_;
  std::once_flag world_made_;
  std::unique_ptr<BakeWorld> world_;
  std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<const CellSet>> sets_;  ///< By code.
  uint64_t set_bytes_ = 0;
};

}  // namespace cull::pvs
