#include "libcull/methods/pvs/bake_world.h"

#include <algorithm>

#include "libcull/scene/rendered.h"
#include "libcull/scene/scene_scale.h"

namespace cull::pvs {
namespace {

CellLayout layout_for(const Pose& pose, const PvsSettings& settings) {
  constexpr double kNearPlanesPerCell = 40;
  constexpr double kMostCellsAcross = 160;
  const SceneScale scale = scene_scale(pose);
  CellLayout layout{scale.level, settings.cell_size,
                    settings.cells == PvsCells::octree ? settings.levels : 0};
  if (layout.region.isEmpty()) layout.region.extend(Eigen::Vector3d::Zero());
  if (layout.unit == 0) {
    layout.unit = kNearPlanesPerCell * default_near(scale);
    while (layout.region.sizes().maxCoeff() > kMostCellsAcross * layout.unit) layout.unit *= 2;
  }
  layout.check();
  return layout;
}

}  // namespace

ItemSet baked_items(const Pose& pose, const Items& items) {
  return ItemSet::where(items.count(), [&](uint32_t item) {
    const uint32_t object = items.object_of(item);
    const Roles& roles = roles_of(pose.scene(), object);
    return !pose.moves(object) && !roles.mover && !roles.proxy;
  });
}

PvsSettings sampling_settings(PvsSettings settings) {
  const PvsSettings usual;
  settings.storage = usual.storage;
  settings.unite = usual.unite;
  settings.border = usual.border;
  return settings;
}

BakeWorld::BakeWorld(const Scene& scene, const PvsSettings& settings)
    : settings_(settings), items_(scene), boxes_(items_.count()) {
  const Pose pose(scene);
  layout_ = layout_for(pose, settings);
  targets_ = baked_items(pose, items_);
  baked_count_ = targets_.size();

  // A margin lets rays find an item well before they could hit the sliver of it that shows.
  const bool is_guided = settings.sampling == PvsSampling::guided;
  const double margin = is_guided ? layout_.unit / 64 : 0;
  std::vector<Eigen::AlignedBox3d> bounds(items_.count());
  Eigen::AlignedBox3d whole = layout_.region;
  targets_.for_each([&](uint32_t item) {
    boxes_[item] = RightBox::of_item(pose, items_, item);
    boxes_[item].half_sizes.array() += margin;
    whole.extend(bounds[item] = boxes_[item].bounds());
  });
  reach_ = whole.diagonal().norm();
  if (layout_.levels > 0) item_tree_ = BoxTree(bounds);

  gather_occluders(pose, targets_);
  if (!is_guided) {
    for (const uint32_t object : object_of_occluder_) {
      for (uint32_t item = items_.first_of(object); item < items_.end_of(object); ++item) {
        targets_.erase(item);
        bounds[item].setEmpty();
      }
    }
  }
  target_tree_ = BoxTree(bounds);
}

void BakeWorld::gather_occluders(const Pose& pose, const ItemSet& baked) {
  const Scene& scene = pose.scene();
  occluders_ = {.meshes = scene.meshes, .nodes = scene.nodes, .skins = scene.skins};
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    Eigen::Vector3d sides = (pose.transform(object).linear() *
                             pose.shape(object).bounds.sizes().cast<double>().asDiagonal())
                                .colwise()
                                .norm();
    std::sort(sides.begin(), sides.end());
    if (!baked.contains(items_.first_of(object)) || !pose.is_present(object) ||
        is_blended(scene, object) || std::ranges::binary_search(pose.changing_objects(), object) ||
        sides[1] < settings_.smallest_occluder) {
      continue;
    }
    occluders_.objects.push_back(scene.objects[object]);
    object_of_occluder_.push_back(object);
  }
  occluder_pose_ = std::make_unique<Pose>(occluders_);
  rays_ = std::make_unique<RayScene>(*occluder_pose_);
  rays_->update(layout_.region.center(), 0);
}

StaysWhole BakeWorld::where_empty() const {
  return [this](const CellKey& cube) {
    return item_tree_.for_each_touching(layout_.box_of(cube),
                                        [](uint32_t /*item*/) { return false; });
  };
}

Sight BakeWorld::look(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const {
  const std::optional<RayHit> hit = rays_->trace({origin, direction});
  if (!hit) return {origin, direction, reach_};
  return {origin, direction, hit->t,
          items_.holding(object_of_occluder_[hit->object], hit->triangle)};
}

// Rays a hole's width to either side both end at a narrower gap, wherever the sight passes it. In
// a wider gap there are sights beside which one of them passes too.
int BakeWorld::stop_at_small_hole(Sight& sight) const {
  const double width = settings_.smallest_hole;
  if (width == 0) return 0;
  const Eigen::Vector3d level = sight.direction.cross(Eigen::Vector3d::UnitY());
  const Eigen::Vector3d across =
      level.norm() > 1e-6 ? level.normalized() : Eigen::Vector3d::UnitX();
  for (const Eigen::Vector3d& side : {across, sight.direction.cross(across)}) {
    const double left = look(sight.origin - width * side, sight.direction).length;
    const double right = look(sight.origin + width * side, sight.direction).length;
    // A wall may be met at a slant, and what stands in a corner lies a little beyond both.
    const double beyond = std::max(left, right) + 2 * width;
    if (std::abs(left - right) > 16 * width || beyond >= sight.length) continue;
    sight.length = beyond;
    sight.item = kNoObject;
  }
  return 4;
}

}  // namespace cull::pvs
