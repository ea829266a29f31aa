#include "libcull/rays/ray_world.h"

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

RayWorld::RayWorld(const Pose& pose)
    : pose_(&pose),
      device_(rtcNewDevice(fmt::format("threads={}", omp_get_max_threads()).c_str())),
      meshes_(pose.shapes().size()),
      instances_(pose.scene().objects.size()) {
  if (!device_) throw SystemError("Embree could not start on this machine");
  rtcSetDeviceErrorFunction(
      device_.get(),
      [](void* world, RTCError error, const char* /*message*/) {
        RTCError none = RTC_ERROR_NONE;
        static_cast<RayWorld*>(world)->error_.compare_exchange_strong(none, error);
      },
      this);

  has_sixteen_lanes_ =
      rtcGetDeviceProperty(device_.get(), RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) != 0;

  const Scene& scene = pose.scene();
  std::vector<bool> is_used(meshes_.size());
  opaque_ = new_top_scene();
  for (uint32_t object = 0; object < instances_.size(); ++object) {
    if (roles_of(scene, object).proxy) continue;
    is_used[pose.shape_index(object)] = true;
    if (is_blended(scene, object) && !blended_) blended_ = new_top_scene();
    const embree::Geometry geometry(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryMask(geometry.get(), ~0U);
    rtcAttachGeometryByID(is_blended(scene, object) ? blended() : opaque(), geometry.get(), object);
    throw_if_failed();
    instances_[object].geometry = geometry.get();
  }
  for (size_t shape = 0; shape < meshes_.size(); ++shape) {
    if (!is_used[shape]) continue;
    meshes_[shape] =
        std::make_unique<RayMesh>(device_.get(), pose.shapes()[shape], Eigen::Matrix3d::Identity());
  }
  throw_if_failed();
}

embree::Scene RayWorld::new_top_scene() const {
  embree::Scene scene(rtcNewScene(device_.get()));
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | embree::kAllowsQueryFilter);
  return scene;
}

void RayWorld::update(const Eigen::Vector3d& eye, double leeway) {
  if (!anchor_ || (eye - *anchor_).norm() > leeway) {
    anchor_ = eye;
    for (uint32_t object = 0; object < instances_.size(); ++object) place(object);
  } else if (pose_->changing_objects().empty()) {
    return;
  } else {
    for (const uint32_t object : pose_->changing_objects()) place(object);
  }
  rtcCommitScene(opaque());
  if (blended_) rtcCommitScene(blended());
  throw_if_failed();
}

void RayWorld::place(uint32_t object) {
  Instance& instance = instances_[object];
  if (instance.geometry == nullptr) return;
  if (!pose_->is_present(object)) {
    rtcDisableGeometry(instance.geometry);
    return;
  }
  const Transform& transform = pose_->transform(object);
  const Shape& shape = pose_->shape(object);
  Eigen::Matrix3d linear = transform.linear();
  RayMesh* mesh = meshes_[pose_->shape_index(object)].get();
  if (inverts_well(linear)) {
    if (shape.deforms) mesh->follow(shape, Eigen::Matrix3d::Identity());
  } else {
    std::unique_ptr<RayMesh>& baked = baked_meshes_[object];
    if (!baked) baked = std::make_unique<RayMesh>(device_.get(), shape, linear);
    baked->follow(shape, linear);
    mesh = baked.get();
    linear.setIdentity();
  }

  Eigen::Matrix<float, 3, 4> placed;
  placed.leftCols<3>() = linear.cast<float>();
  placed.col(3) =
      ((transform.translation() - anchor()) + transform.linear() * mesh->origin()).cast<float>();
  if (instance.mesh != mesh) rtcSetGeometryInstancedScene(instance.geometry, mesh->scene());
  instance.mesh = mesh;
  instance.local_from_world = linear.inverse().cast<float>();
  rtcSetGeometryTransform(instance.geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, placed.data());
  rtcEnableGeometry(instance.geometry);
  rtcCommitGeometry(instance.geometry);
}

void RayWorld::throw_if_failed() const {
  if (error_ == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error_ != RTC_ERROR_NONE) {
    throw SystemError("Embree failed with error {}", static_cast<int>(error_.load()));
  }
}

}  // namespace cull
