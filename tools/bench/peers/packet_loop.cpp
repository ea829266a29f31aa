#include "tools/bench/peers/packet_loop.h"

#include <algorithm>

#include "libcull/scene/error.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "raster/aligned_vector.h"
#include "raster/parallel.h"

namespace cull::peers {
namespace {

constexpr int kPacketSide = 4;
constexpr int kPacketRays = kPacketSide * kPacketSide;

void filter_hits(const RTCFilterFunctionNArguments* arguments) {
  const Mesh& mesh = *static_cast<const Mesh*>(arguments->geometryUserPtr);
  RTCRayN* ray = arguments->ray;
  RTCHitN* hit = arguments->hit;
  const unsigned n = arguments->N;
  for (unsigned i = 0; i < n; ++i) {
    if (arguments->valid[i] == 0) continue;
    const float alignment = RTCRayN_dir_x(ray, n, i) * RTCHitN_Ng_x(hit, n, i) +
                            RTCRayN_dir_y(ray, n, i) * RTCHitN_Ng_y(hit, n, i) +
                            RTCRayN_dir_z(ray, n, i) * RTCHitN_Ng_z(hit, n, i);
    if (alignment > 0 && !mesh.material.double_sided) {
      arguments->valid[i] = 0;
    } else if (mesh.material.has_holes) {
      const auto [a, b, c] = mesh.triangles[RTCHitN_primID(hit, n, i)];
      const float u = RTCHitN_u(hit, n, i);
      const float v = RTCHitN_v(hit, n, i);
      const Eigen::Vector3f at = (1 - u - v) * mesh.mask_coordinates[a] +
                                 u * mesh.mask_coordinates[b] + v * mesh.mask_coordinates[c];
      if (!mesh.material.mask.is_solid(at.x(), at.y(), at.z())) arguments->valid[i] = 0;
    }
  }
}

template <class Element>
void copy_to_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                    std::span<const Element> elements) {
  void* buffer =
      rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), elements.size());
  if (buffer != nullptr) std::ranges::copy(elements, static_cast<Element*>(buffer));
}

embree::Scene new_robust_scene(RTCDevice device) {
  embree::Scene scene(rtcNewScene(device));
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  return scene;
}

void attach(const embree::Scene& scene, const embree::Geometry& geometry, uint32_t id) {
  rtcSetGeometryMask(geometry.get(), ~0U);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometryByID(scene.get(), geometry.get(), id);
}

embree::Scene build_mesh(RTCDevice device, const Shape& shape) {
  const embree::Geometry geometry(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE));
  copy_to_buffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, shape.positions);
  copy_to_buffer<Triangle>(geometry.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                           shape.mesh->triangles);
  if (!shape.mesh->material.double_sided || shape.mesh->material.has_holes) {
    rtcSetGeometryUserData(geometry.get(), const_cast<Mesh*>(shape.mesh));
    rtcSetGeometryIntersectFilterFunction(geometry.get(), filter_hits);
  }
  embree::Scene scene = new_robust_scene(device);
  attach(scene, geometry, 0);
  rtcCommitScene(scene.get());
  return scene;
}

}  // namespace

PacketLoop::PacketLoop(const Pose& pose) : device_(rtcNewDevice(nullptr)) {
  if (!device_) throw SystemError("Embree could not start on this machine");
  for (const Shape& shape : pose.shapes()) meshes_.push_back(build_mesh(device_.get(), shape));
  world_ = new_robust_scene(device_.get());
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    if (!is_rendered(pose, object) || is_blended(pose.scene(), object)) continue;
    const embree::Geometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryInstancedScene(instance.get(), meshes_[pose.shape_index(object)].get());
    const Eigen::Matrix<float, 3, 4> matrix = pose.transform(object).matrix().cast<float>();
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, matrix.data());
    attach(world_, instance, object);
  }
  rtcCommitScene(world_.get());
  if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) {
    throw SystemError("Embree could not build the scene");
  }
}

void PacketLoop::trace(const View& view) {
  const int rows = divide_rounding_up(view.size.height, kPacketSide);
  stride_ = round_up(view.size.width, kPacketSide);
  objects_.resize(size_t{kPacketSide} * rows * stride_);
  parallel_for(rows, 2, [&](int64_t row) { trace_packet_row(view, kPacketSide * row); });
}

void PacketLoop::trace_packet_row(const View& view, int top) {
  const auto across = [&](double x, double y) -> Eigen::Vector3d {
    return view.axes.leftCols<2>() * window_point(view, {x + 0.5, y + 0.5});
  };
  const Eigen::Vector3f start = across(0, top).cast<float>();
  const Eigen::Vector3f right = (across(1, 0) - across(0, 0)).cast<float>();
  const Eigen::Vector3f down = (across(0, 1) - across(0, 0)).cast<float>();
  const Eigen::Vector3f eye = view.eye.cast<float>();
  const Eigen::Vector3f forward = -view.axes.col(2).cast<float>();
  const float shift = view.orthographic ? 1 : 0;
  const float turn = 1 - shift;

  alignas(64) int valid[kPacketRays];
  std::fill_n(valid, kPacketRays, -1);
  for (int left = 0; left < stride_; left += kPacketSide) {
    RTCRayHit16 packet;
    RTCRay16& rays = packet.ray;
#pragma omp simd
    for (int i = 0; i < kPacketRays; ++i) {
      const int column = left + i % kPacketSide;
      const int row = i / kPacketSide;
      const float x = start.x() + column * right.x() + row * down.x();
      const float y = start.y() + column * right.y() + row * down.y();
      const float z = start.z() + column * right.z() + row * down.z();
      rays.org_x[i] = eye.x() + shift * x;
      rays.org_y[i] = eye.y() + shift * y;
      rays.org_z[i] = eye.z() + shift * z;
      rays.dir_x[i] = forward.x() + turn * x;
      rays.dir_y[i] = forward.y() + turn * y;
      rays.dir_z[i] = forward.z() + turn * z;
    }
    std::fill_n(rays.tnear, kPacketRays, static_cast<float>(view.near));
    std::fill_n(rays.tfar, kPacketRays, static_cast<float>(view.far));
    std::fill_n(rays.time, kPacketRays, 0.0F);
    std::fill_n(rays.mask, kPacketRays, ~0U);
    std::fill_n(rays.flags, kPacketRays, 0U);
    std::fill_n(packet.hit.geomID, kPacketRays, RTC_INVALID_GEOMETRY_ID);
    std::fill_n(packet.hit.instID[0], kPacketRays, RTC_INVALID_GEOMETRY_ID);

    embree::Context context;
    embree::intersect_coherent(world_.get(), context, nullptr, valid, packet);
    for (int row = 0; row < kPacketSide; ++row) {
      std::copy_n(&packet.hit.instID[0][kPacketSide * row], kPacketSide,
                  &objects_[(top + row) * stride_ + left]);
    }
  }
}

}  // namespace cull::peers
