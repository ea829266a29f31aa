#include "libcull/methods/digest.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <map>
#include <memory>
#include <optional>
#include <type_traits>

namespace cull {
namespace {

std::string hex_of(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// Goes member by member, because the padding between members holds anything.
class Digester {
 public:
  Digester() { XXH3_128bits_reset(state_.get()); }

  template <class... Values>
  void add(const Values&... values) {
    (put(values), ...);
  }

  [[nodiscard]] std::string hex() const { return hex_of(XXH3_128bits_digest(state_.get())); }

 private:
  template <class Value>
  static constexpr bool kIsPacked =
      std::is_arithmetic_v<Value> || std::has_unique_object_representations_v<Value> ||
      std::is_same_v<Value, Eigen::Vector3f> || std::is_same_v<Value, Influence>;

  void put_bytes(const void* bytes, size_t count) {
    XXH3_128bits_update(state_.get(), bytes, count);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (kIsPacked<Value>) {
      put_bytes(&value, sizeof value);
    } else {
      put_bytes(value.data(), value.size() * sizeof *value.data());  // An Eigen matrix.
    }
  }

  template <class Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    if constexpr (kIsPacked<Value>) {
      put_bytes(values.data(), values.size() * sizeof(Value));
    } else {
      for (const Value& value : values) put(value);
    }
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  void put(const std::string& text) { put_bytes(text.c_str(), text.size() + 1); }
  void put(const Transform& transform) { put(transform.matrix()); }
  void put(const Eigen::AlignedBox2d& box) { add(box.min(), box.max()); }
  void put(const Placement& at) { add(at.translation, at.rotation.coeffs(), at.scale); }
  void put(const Joint& joint) { add(joint.node, joint.inverse_bind); }
  void put(const DetailLevel& level) { add(level.node, level.least_coverage); }
  void put(const Curve& curve) { add(curve.interpolation, curve.times, curve.values); }

  void put(const Mesh& mesh) {
    const Material& material = mesh.material;
    const raster::AlphaMask& mask = material.mask;
    add(mesh.positions, mesh.triangles, mesh.mask_coordinates, mesh.morph_targets, mesh.influences,
        mesh.cluster_starts, mesh.stays_whole, material.opacity, material.double_sided,
        material.has_holes, mask.wrap_u, mask.wrap_v, mask.factor, mask.cutoff);
    if (!mask.image) return;
    const auto [known, is_new] = images_.emplace(mask.image.get(), images_.size());
    put(known->second);
    if (is_new) add(mask.image->width, mask.image->texels);
  }

  void put(const Node& node) {
    add(node.name, node.parent, node.local, node.roles, node.visible, node.skin, node.morph_weights,
        node.instances, node.marker);
  }

  void put(const NodeMotion& motion) {
    add(motion.node, motion.rest, motion.translation, motion.rotation, motion.scale,
        motion.morph_weights, motion.visibility);
  }

  void put(const View& view) {
    add(view.name, view.eye, view.axes, view.orthographic, view.window, view.near, view.far,
        view.eye_setback, view.size, view.texture_size, view.samples, view.jitter, view.cut);
  }

  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(),
                                                                  &XXH3_freeState};
  std::map<const raster::AlphaImage*, size_t> images_;  ///< Many meshes can share a large one.
};

}  // namespace

std::string digest_of(std::string_view bytes) {
  return hex_of(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string digest_of(const Scene& scene) {
  Digester digester;
  digester.add(scene.meshes, scene.nodes, scene.objects, scene.marker_shapes, scene.skins,
               scene.motions, scene.detail_groups);
  return digester.hex();
}

std::string digest_of(const Timeline& timeline) {
  Digester digester;
  for (int64_t frame = 0; frame < timeline.frame_count(); ++frame) {
    const Moment moment = timeline.at(frame);
    digester.add(moment.time, moment.views);
  }
  return digester.hex();
}

}  // namespace cull
