#include "libcull/io/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cstring>

namespace cull::gltf {
namespace {

/// Draco allocates for the counts in its own header, whatever the accessors say.
void check_draco_counts(draco::DecoderBuffer stream, DecodingBudget& budget) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) {
    throw InputError("not Draco data");
  }
  if (header.version_major != 2 || header.version_minor != 2) {
    throw InputError("Draco bitstream {}.{} is not supported; glTF uses 2.2", header.version_major,
                     header.version_minor);
  }
  stream.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
  draco::GeometryMetadata metadata;
  bool intact = (header.flags & METADATA_FLAG_MASK) == 0 ||
                draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata);
  uint32_t faces = 0;
  uint32_t vertices = 0;
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    uint8_t traversal = 0;
    intact = intact && stream.Decode(&traversal) && draco::DecodeVarint(&vertices, &stream) &&
             draco::DecodeVarint(&faces, &stream);
  } else {
    intact =
        intact && draco::DecodeVarint(&faces, &stream) && draco::DecodeVarint(&vertices, &stream);
  }
  if (!intact) throw InputError("the Draco header is truncated");
  kTriangleLimit.check(faces);
  kVertexLimit.check(vertices);
  budget.spend(faces * sizeof(Triangle) + vertices * sizeof(Eigen::Vector3f));
}

draco::DataType draco_type(ComponentType type) {
  switch (type) {
    case ComponentType::int8:
      return draco::DT_INT8;
    case ComponentType::uint8:
      return draco::DT_UINT8;
    case ComponentType::int16:
      return draco::DT_INT16;
    case ComponentType::uint16:
      return draco::DT_UINT16;
    case ComponentType::uint32:
      return draco::DT_UINT32;
    case ComponentType::float32:
      break;
  }
  return draco::DT_FLOAT32;
}

/// Copies one value in the accessor's format. Some encoders store joints and the like in a wider
/// type than the accessor states.
bool copy_draco_value(const draco::PointAttribute& attribute, draco::AttributeValueIndex index,
                      const ElementFormat& format, char* out) {
  if (attribute.data_type() == draco_type(format.type)) {
    std::memcpy(out, attribute.GetAddress(index), format.size());
    return true;
  }
  if (format.normalized) return false;  // Another type would have another scale.
  return with_component_type(format.type, [&]<class Stored>(Stored) {
    std::array<Stored, 16> value{};
    const bool fits = attribute.ConvertValue(index, format.components, value.data());
    std::memcpy(out, value.data(), format.size());
    return fits;
  });
}

}  // namespace

DracoPrimitive::DracoPrimitive(Document& document, Field extension) : extension_(extension) {
  const std::string_view bytes = document.view_bytes(extension.required("bufferView"));
  draco::DecoderBuffer stream;
  stream.Init(bytes.data(), bytes.size());
  extension.blame([&] { check_draco_counts(stream, document.budget()); });
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
  if (!decoded.ok()) extension.fail("the data is damaged: {}", decoded.status().error_msg());
  mesh_ = std::move(decoded).value();
}

DracoPrimitive::~DracoPrimitive() = default;

std::vector<Triangle> DracoPrimitive::triangles() const {
  std::vector<Triangle> triangles(mesh_->num_faces());
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    const draco::Mesh::Face& face = mesh_->face(draco::FaceIndex(index));
    triangles[index] = {face[0].value(), face[1].value(), face[2].value()};
  }
  return triangles;
}

std::optional<Accessor> DracoPrimitive::attribute(std::string_view name, Field accessor_index,
                                                  DecodingBudget& budget) const {
  const Field id = extension_.required("attributes")[name];
  if (!id) return std::nullopt;
  const ElementFormat format(accessor_index.entry_of("accessors"));
  const draco::PointAttribute* attribute =
      mesh_->GetAttributeByUniqueId(static_cast<uint32_t>(id.count()));
  if (attribute == nullptr || attribute->num_components() != format.components) {
    id.fail("the Draco data has no such attribute of type {}", accessor_type(format.components));
  }

  id.blame([&] { budget.spend(mesh_->num_points() * format.size()); });
  std::string packed(mesh_->num_points() * format.size(), '\0');
  for (uint32_t point = 0; point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute->size() ||
        !copy_draco_value(*attribute, value, format, &packed[point * format.size()])) {
      id.fail("the Draco value of vertex {} does not fit its accessor", point);
    }
  }
  return Accessor(accessor_index, std::move(packed));
}

}  // namespace cull::gltf
