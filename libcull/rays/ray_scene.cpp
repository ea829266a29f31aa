#include "libcull/rays/ray_scene.h"

#include "libcull/rays/ray_world.h"

namespace cull {
namespace {

RTCRayHit cast_ray(RTCScene scene, const Eigen::Vector3d& anchor, const Ray& ray, Faces faces) {
  const Eigen::Vector3f origin = (ray.origin - anchor).cast<float>();
  const Eigen::Vector3f direction = ray.direction.cast<float>();
  RTCRayHit query{};
  query.ray = {
      origin.x(),    origin.y(),    origin.z(), static_cast<float>(ray.near), direction.x(),
      direction.y(), direction.z(), 0,          static_cast<float>(ray.far),  ~0U};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  embree::Context context;
  embree::intersect(scene, context, faces == Faces::rendered ? reject_culled_faces : nullptr,
                    query);
  return query;
}

}  // namespace

RayScene::RayScene(const Pose& pose) : meshes_(std::make_unique<RayMeshes>(pose)) {}

RayScene::~RayScene() = default;

const RayMeshes& RayScene::posed_meshes() {
  meshes_->follow();
  return *meshes_;
}

void RayScene::update(const Eigen::Vector3d& eye, double leeway) {
  meshes_->follow();
  if (!world_) world_ = std::make_unique<RayWorld>(*meshes_);
  world_->update(eye, leeway);
}

std::optional<RayHit> RayScene::trace(const Ray& ray, Faces faces) const {
  const auto [query, hit] = cast_ray(world_->opaque(), world_->anchor(), ray, faces);
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const RayWorld::Instance& instance = world_->instance(hit.instID[0]);
  const Eigen::Vector3f direction = instance.local_from_world * ray.direction.cast<float>();
  return RayHit{
      hit.instID[0], hit.primID, query.tfar,
      instance.mesh->is_back(direction.dot(Eigen::Vector3f(hit.Ng_x, hit.Ng_y, hit.Ng_z)))};
}

bool RayScene::meets_anything(const Ray& ray) const {
  return trace(ray) ||
         cast_ray(world_->blended(), world_->anchor(), ray, Faces::rendered).hit.geomID !=
             RTC_INVALID_GEOMETRY_ID;
}

}  // namespace cull
