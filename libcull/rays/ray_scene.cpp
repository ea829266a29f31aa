#include "libcull/rays/ray_scene.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "libcull/rays/ray_world.h"

namespace cull {
namespace {

constexpr int kRays = RayPacket::kRays;

/// Inside an instance, the ray and the normal are both in the mesh's space, where a mirroring
/// transform changes nothing.
void reject_culled_faces(const RTCFilterFunctionNArguments* arguments) {
  const auto& mesh = *static_cast<const RayMesh*>(arguments->geometryUserPtr);
  if (mesh.mesh().material.double_sided) return;
  const unsigned count = arguments->N;
  for (unsigned i = 0; i < count; ++i) {
    const float alignment =
        RTCRayN_dir_x(arguments->ray, count, i) * RTCHitN_Ng_x(arguments->hit, count, i) +
        RTCRayN_dir_y(arguments->ray, count, i) * RTCHitN_Ng_y(arguments->hit, count, i) +
        RTCRayN_dir_z(arguments->ray, count, i) * RTCHitN_Ng_z(arguments->hit, count, i);
    arguments->valid[i] = mesh.is_back(alignment) ? 0 : arguments->valid[i];
  }
}

/// Embree hands filters the address of `base`, through which they find the rest.
struct BlendedContext {
  embree::Context base;
  std::vector<BlendedHit>* hits;
};

/// Rejects every hit, so that the ray goes on to all the others. Restarting it past a hit instead
/// would let it through a wall in the same plane.
void record_blended(const RTCFilterFunctionNArguments* arguments) {
  reject_culled_faces(arguments);
  auto& hits = *reinterpret_cast<const BlendedContext*>(arguments->context)->hits;
  for (unsigned i = 0; i < arguments->N; ++i) {
    if (arguments->valid[i] == 0) continue;
    arguments->valid[i] = 0;
    const uint32_t object = RTCHitN_instID(arguments->hit, arguments->N, i, 0);
    const uint32_t triangle = RTCHitN_primID(arguments->hit, arguments->N, i);
    if (hits.empty() || hits.back().object != object || hits.back().triangle != triangle) {
      hits.push_back({object, triangle, 0});
    }
    hits.back().rays |= 1U << RTCRayN_id(arguments->ray, arguments->N, i);
  }
}

/// Notes whether any face had to be rejected.
struct FilteringContext {
  embree::Context base;
  mutable bool rejected = false;
};

void reject_and_note(const RTCFilterFunctionNArguments* arguments) {
  const auto count_valid = [&] {
    return std::count(arguments->valid, arguments->valid + arguments->N, -1);
  };
  const auto before = count_valid();
  reject_culled_faces(arguments);
  if (count_valid() != before) {
    reinterpret_cast<const FilteringContext*>(arguments->context)->rejected = true;
  }
}

/// A packet's rays in Embree's form, as several of its packets of the processor's width.
template <class Packet>
class RayBundle {
 public:
  RayBundle(const RayWorld& world, const RayPacket& source) : world_(&world), source_(&source) {
    const Eigen::Vector3f origin = (source.first.origin - world.anchor()).cast<float>();
    const Eigen::Vector3f direction = source.first.direction.cast<float>();
    for (size_t part = 0; part < packets_.size(); ++part) {
      auto& rays = packets_[part].ray;
      float* const origins[] = {rays.org_x, rays.org_y, rays.org_z};
      float* const directions[] = {rays.dir_x, rays.dir_y, rays.dir_z};
      for (int axis = 0; axis < 3; ++axis) {
        spread(part, origin[axis], source.origin_steps[0][axis], source.origin_steps[1][axis],
               origins[axis]);
        spread(part, direction[axis], source.direction_steps[0][axis],
               source.direction_steps[1][axis], directions[axis]);
      }
      std::fill_n(rays.tnear, kWidth, static_cast<float>(source.first.near));
      std::fill_n(rays.time, kWidth, 0.0F);
      std::fill_n(rays.mask, kWidth, ~0U);
      std::fill_n(rays.flags, kWidth, 0U);
      for (int i = 0; i < kWidth; ++i) rays.id[i] = part * kWidth + i;
    }
  }

  void trace(PacketHits& hits) {
    // A filter costs a call for every candidate hit, and the nearest surface is seldom a back face.
    // So trace without one, and again with it only where that turns out to matter.
    FilteringContext context;
    if (!hits.met_back_faces) {
      trace_opaque(context.base, nullptr, hits);
      hits.met_back_faces = ends_on_culled_face(hits);
    }
    if (hits.met_back_faces) {
      trace_opaque(context.base, reject_and_note, hits);
      hits.met_back_faces = context.rejected;
    }
    hits.blended.clear();
    if (world_->blended() == nullptr) return;
    // The rays now end at the opaque surface. A decal in its plane is seen, whichever way it
    // rounds.
    for (Packet& packet : packets_) {
      for (float& far : packet.ray.tfar)
        far = std::min(far * 1.000001F, static_cast<float>(source_->first.far));
    }
    BlendedContext blended{.hits = &hits.blended};
    embree::intersect_stream(world_->blended(), blended.base, record_blended, packets_);
  }

 private:
  static constexpr int kWidth = embree::kWidthOf<Packet>;

  static void spread(size_t part, float first, float along_row, float down_column, float* lanes) {
    constexpr int kRows = RayPacket::kRows;
    for (int column = 0; column < kWidth / kRows; ++column) {
      const size_t in_packet = part * (kWidth / kRows) + column;
      Eigen::Array4f::Map(lanes + column * kRows) =
          first +
          (static_cast<float>(in_packet) * along_row + Eigen::Array4f(0, 1, 2, 3) * down_column);
    }
  }

  void trace_opaque(embree::Context& context, RTCFilterFunctionN filter, PacketHits& hits) {
    for (Packet& packet : packets_) {
      std::fill_n(packet.ray.tfar, kWidth, static_cast<float>(source_->first.far));
      std::fill_n(packet.hit.geomID, kWidth, RTC_INVALID_GEOMETRY_ID);
      std::fill_n(packet.hit.instID[0], kWidth, RTC_INVALID_GEOMETRY_ID);
      std::fill_n(packet.hit.primID, kWidth, RTC_INVALID_GEOMETRY_ID);
    }
    for (uint32_t idle = ~source_->active; idle != 0; idle &= idle - 1) {
      const int ray = std::countr_zero(idle);
      packets_[ray / kWidth].ray.tfar[ray % kWidth] = -std::numeric_limits<float>::infinity();
    }
    embree::intersect_stream(world_->opaque(), context, filter, packets_);
    for (size_t part = 0; part < packets_.size(); ++part) {
      std::memcpy(&hits.objects[part * kWidth], packets_[part].hit.instID[0],
                  sizeof(uint32_t) * kWidth);
      std::memcpy(&hits.triangles[part * kWidth], packets_[part].hit.primID,
                  sizeof(uint32_t) * kWidth);
    }
  }

  [[nodiscard]] bool ends_on_culled_face(const PacketHits& hits) const {
    // Rays of one packet that strike the same triangle strike the same side of it.
    uint32_t differences = 0;
    for (int i = 0; i < kRays; ++i) {
      differences |= (hits.objects[i] ^ hits.objects[0]) | (hits.triangles[i] ^ hits.triangles[0]);
    }
    for (int i = 0; i < (differences != 0 ? kRays : 1); ++i) {
      const uint32_t object = hits.objects[i];
      const bool repeats =
          i > 0 && object == hits.objects[i - 1] && hits.triangles[i] == hits.triangles[i - 1];
      if (repeats || object == kNoObject) continue;
      const auto& [ray, hit] = packets_[i / kWidth];
      const int lane = i % kWidth;
      const Eigen::Vector3f direction(ray.dir_x[lane], ray.dir_y[lane], ray.dir_z[lane]);
      const Eigen::Vector3f normal(hit.Ng_x[lane], hit.Ng_y[lane], hit.Ng_z[lane]);
      const RayWorld::Instance& instance = world_->instance(object);
      if (instance.mesh->culls((instance.local_from_world * direction).dot(normal))) return true;
    }
    return false;
  }

  const RayWorld* world_;
  const RayPacket* source_;
  std::array<Packet, kRays / kWidth> packets_;
};

}  // namespace

RayScene::RayScene(const Pose& pose) : world_(std::make_unique<RayWorld>(pose)) {}

RayScene::~RayScene() = default;

void RayScene::update(const Eigen::Vector3d& eye, double leeway) {
  world_->update(eye, leeway);
}

std::optional<RayHit> RayScene::trace(const Ray& ray, Faces faces) const {
  const Eigen::Vector3f origin = (ray.origin - world_->anchor()).cast<float>();
  const Eigen::Vector3f direction = ray.direction.cast<float>();
  RTCRayHit query{};
  query.ray = {
      origin.x(),    origin.y(),    origin.z(), static_cast<float>(ray.near), direction.x(),
      direction.y(), direction.z(), 0,          static_cast<float>(ray.far),  ~0U};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  embree::Context context;
  embree::intersect(world_->opaque(), context,
                    faces == Faces::rendered ? reject_culled_faces : nullptr, query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const RayWorld::Instance& instance = world_->instance(query.hit.instID[0]);
  const Eigen::Vector3f normal(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z);
  return RayHit{query.hit.instID[0], query.hit.primID, query.ray.tfar,
                instance.mesh->is_back((instance.local_from_world * direction).dot(normal))};
}

void RayScene::trace(const RayPacket& packet, PacketHits& hits) const {
  if (world_->has_sixteen_lanes()) {
    RayBundle<RTCRayHit16>(*world_, packet).trace(hits);
  } else {
    RayBundle<RTCRayHit8>(*world_, packet).trace(hits);
  }
}

}  // namespace cull
