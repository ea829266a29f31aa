#include "libcull/rays/ray_scene.h"

#include <algorithm>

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

void fill_lanes(float first, float along_row, float down_column, float* lanes) {
  static constexpr float kColumns[kRays] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static constexpr float kRows[kRays] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  for (int i = 0; i < kRays; ++i) {
    lanes[i] = first + (kColumns[i] * along_row + kRows[i] * down_column);
  }
}

void aim(const RayPacket& packet, const Eigen::Vector3d& anchor, RTCRay16& rays) {
  const Eigen::Vector3f origin = (packet.first.origin - anchor).cast<float>();
  const Eigen::Vector3f direction = packet.first.direction.cast<float>();
  float* const origins[] = {rays.org_x, rays.org_y, rays.org_z};
  float* const directions[] = {rays.dir_x, rays.dir_y, rays.dir_z};
  for (int axis = 0; axis < 3; ++axis) {
    fill_lanes(origin[axis], packet.origin_steps[0][axis], packet.origin_steps[1][axis],
               origins[axis]);
    fill_lanes(direction[axis], packet.direction_steps[0][axis], packet.direction_steps[1][axis],
               directions[axis]);
  }
  std::fill_n(rays.tnear, kRays, static_cast<float>(packet.first.near));
  std::fill_n(rays.time, kRays, 0.0F);
  std::fill_n(rays.mask, kRays, ~0U);
  std::fill_n(rays.flags, kRays, 0U);
  for (int i = 0; i < kRays; ++i) rays.id[i] = i;
}

void forget_hits(const RayPacket& packet, RTCRayHit16& rays) {
  std::fill_n(rays.ray.tfar, kRays, static_cast<float>(packet.first.far));
  std::fill_n(rays.hit.geomID, kRays, RTC_INVALID_GEOMETRY_ID);
  std::fill_n(rays.hit.instID[0], kRays, RTC_INVALID_GEOMETRY_ID);
  std::fill_n(rays.hit.primID, kRays, RTC_INVALID_GEOMETRY_ID);
}

bool ends_on_culled_face(const RayWorld& world, const RTCRayHit16& rays) {
  const RTCHit16& hit = rays.hit;
  for (int i = 0; i < kRays; ++i) {
    const uint32_t object = hit.instID[0][i];
    // Rays of one packet that strike the same triangle strike the same side of it.
    const bool repeats =
        i > 0 && object == hit.instID[0][i - 1] && hit.primID[i] == hit.primID[i - 1];
    if (repeats || object == kNoObject) continue;
    const RayWorld::Instance& instance = world.instance(object);
    const Eigen::Vector3f direction(rays.ray.dir_x[i], rays.ray.dir_y[i], rays.ray.dir_z[i]);
    const Eigen::Vector3f normal(hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i]);
    if (instance.mesh->culls((instance.local_from_world * direction).dot(normal))) return true;
  }
  return false;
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
  alignas(64) int valid[kRays];
  for (int i = 0; i < kRays; ++i) valid[i] = (packet.active >> i & 1) != 0 ? -1 : 0;
  RTCRayHit16 rays;
  aim(packet, world_->anchor(), rays.ray);

  // A filter costs a call for every candidate hit, and the nearest surface is seldom a back face.
  // So trace without one, and again with it only where that turns out to matter.
  FilteringContext context;
  if (!hits.met_back_faces) {
    forget_hits(packet, rays);
    embree::intersect_coherent(world_->opaque(), context.base, nullptr, valid, rays);
    hits.met_back_faces = ends_on_culled_face(*world_, rays);
  }
  if (hits.met_back_faces) {
    forget_hits(packet, rays);
    embree::intersect_coherent(world_->opaque(), context.base, reject_and_note, valid, rays);
    hits.met_back_faces = context.rejected;
  }
  std::copy_n(rays.hit.instID[0], kRays, hits.objects.begin());
  std::copy_n(rays.hit.primID, kRays, hits.triangles.begin());

  hits.blended.clear();
  if (world_->blended() == nullptr) return;
  // The rays now end at the opaque surface. A decal in its plane is seen, whichever way it rounds.
  for (float& far : rays.ray.tfar)
    far = std::min(far * 1.000001F, static_cast<float>(packet.first.far));
  BlendedContext blended{.hits = &hits.blended};
  embree::intersect_coherent(world_->blended(), blended.base, record_blended, valid, rays);
}

}  // namespace cull
