#include "libcull/rays/ray_world.h"

#include "libcull/scene/rendered.h"

namespace cull {
namespace {

embree::Scene new_top_scene(RTCDevice device) {
  embree::Scene scene(rtcNewScene(device));
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | embree::kAllowsQueryFilter);
  return scene;
}

}  // namespace

RayWorld::RayWorld(const RayMeshes& meshes)
    : meshes_(&meshes),
      opaque_(new_top_scene(meshes.device())),
      blended_(new_top_scene(meshes.device())),
      instances_(meshes.pose().scene().objects.size()) {
  const Scene& scene = meshes.pose().scene();
  for (uint32_t object = 0; object < instances_.size(); ++object) {
    if (roles_of(scene, object).proxy) continue;
    const embree::Geometry geometry(rtcNewGeometry(meshes.device(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryMask(geometry.get(), ~0U);
    rtcAttachGeometryByID(is_blended(scene, object) ? blended() : opaque(), geometry.get(), object);
    meshes.throw_if_failed();
    instances_[object].geometry = geometry.get();
  }
}

void RayWorld::update(const Eigen::Vector3d& eye, double leeway) {
  const std::span<const uint32_t> changing = meshes_->pose().changing_objects();
  if (!anchor_ || (eye - *anchor_).norm() > leeway) {
    anchor_ = eye;
    for (uint32_t object = 0; object < instances_.size(); ++object) place(object);
  } else if (changing.empty()) {
    return;
  } else {
    for (const uint32_t object : changing) place(object);
  }
  rtcCommitScene(opaque());
  rtcCommitScene(blended());
  meshes_->throw_if_failed();
}

void RayWorld::place(uint32_t object) {
  Instance& instance = instances_[object];
  if (instance.geometry == nullptr) return;
  if (!meshes_->pose().is_present(object)) {
    rtcDisableGeometry(instance.geometry);
    return;
  }
  const auto [mesh, linear, offset] = meshes_->instance(object, anchor());
  Eigen::Matrix<float, 3, 4> placed;
  placed << linear.cast<float>(), offset.cast<float>();
  instance.mesh = mesh;
  instance.local_from_world = linear.inverse().cast<float>();
  rtcSetGeometryInstancedScene(instance.geometry, mesh->scene());
  rtcSetGeometryTransform(instance.geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, placed.data());
  rtcEnableGeometry(instance.geometry);
  rtcCommitGeometry(instance.geometry);
}

}  // namespace cull
