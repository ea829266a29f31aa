#include "libcull/analysis/baseline/object_keys.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "libcull/io/stored_json.h"
#include "libcull/scene/pose.h"

namespace cull {

ObjectKeys::ObjectKeys(const Scene& scene) : scene_(&scene) {
  // Rounded, so that a file holds few digits. Adding 0 turns -0 into 0.
  const auto rounded = [](double coordinate) { return std::round(coordinate * 1e4) / 1e4 + 0.0; };
  const Pose rest(scene);
  for (uint32_t object = 0; object < scene.objects.size(); ++object) {
    const Eigen::AlignedBox3d box = rest.shape(object).bounds.cast<double>();
    const Transform& transform = rest.transform(object);
    const Eigen::Vector3d centre = transform * box.center();
    centres_.push_back({rounded(centre.x()), rounded(centre.y()), rounded(centre.z())});
    radii_.push_back((transform.linear().cwiseAbs() * box.sizes()).norm() / 2);
    namesakes_[valid_utf8(scene.name_of(object))].push_back(object);
  }
  for (auto& [name, objects] : namesakes_) {
    std::ranges::stable_sort(objects, {}, [&](uint32_t object) { return centres_[object]; });
  }
}

ObjectKey ObjectKeys::key_of(uint32_t object) const {
  ObjectKey key{valid_utf8(scene_->name_of(object))};
  if (namesakes_.at(key.name).size() > 1) key.at = centres_[object];
  return key;
}

std::span<const uint32_t> ObjectKeys::find(const ObjectKey& key) const {
  const auto named = namesakes_.find(key.name);
  if (named == namesakes_.end()) return {};
  const std::span<const uint32_t> objects = named->second;
  if (!key.at) return objects;

  const Centre at = *key.at;
  const auto centre_of = [&](uint32_t object) { return centres_[object]; };
  uint32_t nearest = objects.front();
  double least = std::numeric_limits<double>::infinity();
  // They are ordered by x, so each direction ends once x alone is too far.
  const auto search = [&](auto next, const auto& end) {
    for (; next != end && std::abs(centres_[*next][0] - at[0]) < least; ++next) {
      const Centre& centre = centres_[*next];
      const double distance = std::hypot(centre[0] - at[0], centre[1] - at[1], centre[2] - at[2]);
      if (distance < least) nearest = *next;
      least = std::min(least, distance);
    }
  };
  const auto start = std::ranges::lower_bound(objects, at, {}, centre_of);
  search(start, objects.end());
  search(std::make_reverse_iterator(start), objects.rend());
  if (least > radii_[nearest]) return {};
  return {std::ranges::lower_bound(objects, centres_[nearest], {}, centre_of),
          std::ranges::upper_bound(objects, centres_[nearest], {}, centre_of)};
}

}  // namespace cull
