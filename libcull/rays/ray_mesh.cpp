#include "libcull/rays/ray_mesh.h"

#include <algorithm>
#include <new>

namespace cull {
namespace {

void reject_holes(const RTCFilterFunctionNArguments* arguments) {
  const Mesh& mesh = static_cast<const RayMesh*>(arguments->geometryUserPtr)->mesh();
  for (unsigned i = 0; i < arguments->N; ++i) {
    if (arguments->valid[i] == 0) continue;
    const Triangle& triangle = mesh.triangles[RTCHitN_primID(arguments->hit, arguments->N, i)];
    const Eigen::Vector3f& first = mesh.mask_coordinates[triangle[0]];
    const Eigen::Vector3f at =
        first +
        RTCHitN_u(arguments->hit, arguments->N, i) * (mesh.mask_coordinates[triangle[1]] - first) +
        RTCHitN_v(arguments->hit, arguments->N, i) * (mesh.mask_coordinates[triangle[2]] - first);
    if (!mesh.material.mask.is_solid(at.x(), at.y(), at.z())) arguments->valid[i] = 0;
  }
}

template <class Element>
Element* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t count) {
  void* data = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count);
  if (data == nullptr && count > 0) throw std::bad_alloc();
  return static_cast<Element*>(data);
}

}  // namespace

// The ray and the normal are both in the mesh's space, where a mirroring transform changes nothing.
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

RayMesh::RayMesh(RTCDevice device, const Shape& shape, const Eigen::Matrix3d& baked)
    : mesh_(shape.mesh),
      baked_(baked),
      scene_(rtcNewScene(device)),
      geometry_(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE)) {
  if (!scene_ || !geometry_) throw std::bad_alloc();
  RTCGeometry geometry = geometry_.get();
  // Without the robust flag, rays leak between triangles that share an edge.
  RTCSceneFlags flags = RTC_SCENE_FLAG_ROBUST | embree::kAllowsQueryFilter;
  if (shape.deforms) {
    // Embree refits only in a scene that is dynamic and of low build quality.
    flags = flags | RTC_SCENE_FLAG_DYNAMIC;
    rtcSetSceneBuildQuality(scene(), RTC_BUILD_QUALITY_LOW);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
  }
  rtcSetSceneFlags(scene(), flags);
  std::ranges::copy(mesh_->triangles,
                    new_buffer<Triangle>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                         mesh_->triangles.size()));
  new_buffer<Eigen::Vector3f>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                              shape.positions.size());
  rtcSetGeometryMask(geometry, ~0U);
  rtcSetGeometryUserData(geometry, this);
  if (mesh_->material.has_holes) rtcSetGeometryIntersectFilterFunction(geometry, reject_holes);
  rtcAttachGeometry(scene(), geometry);
  write_vertices(shape);
}

void RayMesh::follow(const Shape& shape, const Eigen::Matrix3d& baked) {
  if (shape.revision == revision_ && baked == baked_) return;
  baked_ = baked;
  write_vertices(shape);
}

void RayMesh::write_vertices(const Shape& shape) {
  revision_ = shape.revision;
  is_mirrored_ = baked_.determinant() < 0;
  // A ray's origin is rounded in this space, so a mesh modelled far from its own origin is moved.
  // The others stay, because neighbours with the same transform then round alike and do not crack.
  const Eigen::Vector3d centre = shape.bounds.center().cast<double>();
  const bool is_far = !shape.bounds.isEmpty() && centre.norm() > 16 * shape.bounds.sizes().norm();
  origin_ = is_far ? centre : Eigen::Vector3d::Zero();

  auto* vertices = static_cast<Eigen::Vector3f*>(
      rtcGetGeometryBufferData(geometry_.get(), RTC_BUFFER_TYPE_VERTEX, 0));
  for (size_t i = 0; i < shape.positions.size(); ++i) {
    vertices[i] = (baked_ * (shape.positions[i].cast<double>() - origin_)).cast<float>();
  }
  rtcUpdateGeometryBuffer(geometry_.get(), RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(geometry_.get());
  rtcCommitScene(scene());
  constexpr int kTreeDepth = 7;
  boxes_ = box_tree({vertices, shape.positions.size()}, mesh_->triangles,
                    shape.deforms ? 0 : kTreeDepth);
}

}  // namespace cull
