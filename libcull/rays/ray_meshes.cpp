#include "libcull/rays/ray_meshes.h"

#include <fmt/format.h>

#include <new>

#include "libcull/scene/error.h"
#include "libcull/scene/rendered.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// Whether a float inverse is good enough to carry rays into the mesh's space.
bool inverts_well(const Eigen::Matrix3d& linear) {
  const Eigen::Vector3d scales = linear.colwise().norm();
  return scales.minCoeff() > 1e-9 && scales.maxCoeff() < 1e9 &&
         scales.minCoeff() > 1e-6 * scales.maxCoeff() &&
         std::abs(linear.determinant()) > 1e-2 * scales.prod();
}

}  // namespace

RayMeshes::RayMeshes(const Pose& pose)
    : pose_(&pose),
      device_(rtcNewDevice(fmt::format("threads={}", omp_get_max_threads()).c_str())),
      shared_(pose.shapes().size()) {
  if (!device_) throw SystemError("Embree could not start on this machine");
  rtcSetDeviceErrorFunction(
      device(),
      [](void* meshes, RTCError error, const char* /*message*/) {
        RTCError none = RTC_ERROR_NONE;
        static_cast<RayMeshes*>(meshes)->error_.compare_exchange_strong(none, error);
      },
      this);
  has_sixteen_lanes_ =
      rtcGetDeviceProperty(device(), RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) != 0;

  std::vector<bool> is_used(shared_.size());
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    if (roles_of(pose.scene(), object).proxy) continue;
    is_used[pose.shape_index(object)] = true;
    bake_if_needed(object);
  }
  parallel_for(std::ssize(shared_), 1, [&](int64_t shape) {
    if (!is_used[shape]) return;
    shared_[shape] =
        std::make_unique<RayMesh>(device(), pose.shapes()[shape], Eigen::Matrix3d::Identity());
  });
  throw_if_failed();
}

void RayMeshes::follow() {
  for (const uint32_t object : pose_->changing_objects()) {
    if (!pose_->moves(object) || !is_rendered(*pose_, object)) continue;
    shared_[pose_->shape_index(object)]->follow(pose_->shape(object), Eigen::Matrix3d::Identity());
    bake_if_needed(object);
  }
  throw_if_failed();
}

void RayMeshes::bake_if_needed(uint32_t object) {
  const Eigen::Matrix3d linear = pose_->transform(object).linear();
  if (inverts_well(linear)) {
    baked_.erase(object);
    return;
  }
  std::unique_ptr<RayMesh>& mesh = baked_[object];
  if (!mesh) mesh = std::make_unique<RayMesh>(device(), pose_->shape(object), linear);
  mesh->follow(pose_->shape(object), linear);
}

RayMeshes::Instance RayMeshes::instance(uint32_t object, const Eigen::Vector3d& origin) const {
  const Transform& transform = pose_->transform(object);
  const auto baked = baked_.find(object);
  const bool is_baked = baked != baked_.end();
  const RayMesh& mesh = is_baked ? *baked->second : *shared_[pose_->shape_index(object)];
  return {&mesh, is_baked ? Eigen::Matrix3d::Identity() : Eigen::Matrix3d(transform.linear()),
          (transform.translation() - origin) + transform.linear() * mesh.origin()};
}

void RayMeshes::throw_if_failed() const {
  if (error_ == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error_ != RTC_ERROR_NONE) {
    throw SystemError("Embree failed with error {}", static_cast<int>(error_.load()));
  }
}

}  // namespace cull
