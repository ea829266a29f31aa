#include "libcull/methods/pvs/set_store.h"

#include <algorithm>

#include "libcull/methods/cells/cell_culling.h"

namespace cull::pvs {

std::shared_ptr<SetStore> SetStore::shared(const Scene& scene, PvsSettings settings) {
  struct Entry {
    const Scene* scene;
    PvsSettings settings;
    std::weak_ptr<SetStore> store;
  };
  static std::mutex mutex;
  static std::vector<Entry> entries;
  settings = sampling_settings(std::move(settings));
  const std::scoped_lock lock(mutex);
  std::erase_if(entries, [](const Entry& entry) { return entry.store.expired(); });
  for (const Entry& entry : entries) {
    if (entry.scene != &scene || entry.settings != settings) continue;
    if (std::shared_ptr<SetStore> store = entry.store.lock()) return store;
  }
  auto store = std::make_shared<SetStore>(scene, settings);
  entries.push_back({&scene, std::move(settings), store});
  return store;
}

SetStore::SetStore(const Scene& scene, PvsSettings settings)
    : scene_(&scene), settings_(std::move(settings)) {
  if (settings_.file.empty()) {
    layout_ = world().layout();
    return;
  }
  file_ = read_baked_sets(settings_.file, scene);
  layout_ = file_->layout;
  settings_.cells = layout_.levels > 0 ? PvsCells::octree : PvsCells::grid;
  settings_.levels = std::max(layout_.levels, 1);
  settings_.cell_size = layout_.unit;
  settings_.smallest_occluder = file_->smallest_occluder;
  settings_.smallest_hole = file_->smallest_hole;
}

const BakeWorld& SetStore::world() {
  std::call_once(world_made_, [&] { world_ = std::make_unique<BakeWorld>(*scene_, settings_); });
  return *world_;
}

std::vector<CellKey> SetStore::cells_for(const View& view, bool unite, double border) {
  constexpr double kMostUnitsOfANearPlane = 64;
  constexpr double kMostUnitsOfABorder = 4096;
  Eigen::AlignedBox3d start;
  for (const Eigen::Vector3d& point : unite ? near_plane_corners(view) : std::vector{view.eye})
    start.extend(point);
  const auto units_within = [&](double distance) {
    return Eigen::AlignedBox3i(layout_.unit_at(start.min().array() - distance),
                               layout_.unit_at(start.max().array() + distance));
  };
  const auto count_of = [](const Eigen::AlignedBox3i& units) {
    return (units.sizes().cast<double>().array() + 1).prod();
  };
  if (!layout_.region.contains(start) || count_of(units_within(0)) > kMostUnitsOfANearPlane)
    return {};
  const Eigen::AlignedBox3i units = units_within(border);
  if (count_of(units) > kMostUnitsOfABorder) {
    throw InputError("pvs.border={} reaches over {} cells of size {}", border, kMostUnitsOfABorder,
                     layout_.unit);
  }

  std::vector<CellKey> cells;
  for (int z = units.min().z(); z <= units.max().z(); ++z) {
    for (int y = units.min().y(); y <= units.max().y(); ++y) {
      for (int x = units.min().x(); x <= units.max().x(); ++x) {
        const CellKey cell = file_ ? file_->cells[file_->sets.cell_holding({x, y, z})]
                                   : layout_.cell_holding({x, y, z}, world().where_empty());
        if (!std::ranges::contains(cells, cell)) cells.push_back(cell);
      }
    }
  }
  return cells;
}

std::shared_ptr<const CellSet> SetStore::set_of(const CellKey& cell) {
  constexpr uint64_t kMostBytesKept = 1 << 26;
  const std::scoped_lock lock(mutex_);
  if (const auto known = sets_.find(cell.code()); known != sets_.end()) return known->second;
  if (set_bytes_ > kMostBytesKept) {
    sets_.clear();
    set_bytes_ = 0;
  }
  auto set = std::make_shared<const CellSet>(
      file_ ? CellSet{file_->sets.set_of(file_->sets.cell_holding(cell.corner))}
            : bake_cell(world(), cell));
  set_bytes_ += std::span(set->items.words()).size_bytes();
  return sets_[cell.code()] = std::move(set);
}

uint64_t SetStore::bytes() {
  const std::scoped_lock lock(mutex_);
  return file_ ? file_->sets.bytes().size() : set_bytes_;
}

}  // namespace cull::pvs
