#include "libcull/io/capture/object_buffers.h"

#include <algorithm>

#include "libcull/scene/error_place.h"
#include "libcull/scene/parallel_jobs.h"
#include "raster/aligned_vector.h"

namespace cull {
namespace {

class ObjectRecords {
 public:
  ObjectRecords(const TomlValue& section, CaptureFiles& files) {
    const TomlValue layout = section["layout"];
    layout.expect_keys(kKeys);
    if (!section["stride"]) section["stride"].refuse("is missing; a raw buffer needs it");
    if (const TomlValue transform = layout["transform"]) {
      const size_t shape =
          transform["matrix"].choice({"rows-3x4", "rows-4x4", "columns-3x4", "columns-4x4"});
      matrix_rows_ = shape % 2 == 0 ? 3 : 4;
      is_by_columns_ = shape >= 2;
    }
    const std::array<uint32_t, kKeys.size()> sizes{3, 3, 3, 3, 1, 4 * matrix_rows_,
                                                   3, 4, 1, 3, 1, 1};
    for (size_t key = 0; key < kKeys.size(); ++key) {
      const TomlValue field = layout[kKeys[key]];
      if (!field) continue;
      if (field.is_table()) {
        field.expect_keys({"offset", "type", "file", "start", "stride", "matrix", "by_mesh"});
      }
      fields_[key].emplace(field, section, key >= kDrawn ? NumberType::u32 : NumberType::f32,
                           sizes[key], files);
      is_by_mesh_[key] = field["by_mesh"] && field["by_mesh"].flag();
      if (is_by_mesh_[key] && (key == kMesh || !layout["mesh"])) {
        field["by_mesh"].refuse("needs a field 'mesh' in each object's own record");
      }
    }
    count_ =
        section["count"]
            ? stated_count(section, files)
            : BufferField(section["offset"], section, NumberType::u8, 1, files).whole_records();
    kItemLimit.check(count_);
    check_lengths(section["count"] ? std::nullopt : std::optional(section["file"].text()));
  }

  [[nodiscard]] ObjectList read(const std::string& file) const {
    ObjectList list{.says_drawn = fields_[kDrawn].has_value()};
    CapturedObjects& objects = list.objects;
    objects.bounds.resize(count_);
    if (std::any_of(&fields_[kTransform], &fields_[kDrawn],
                    [](const auto& field) { return field.has_value(); })) {
      objects.transforms.resize(count_);
    }
    constexpr uint64_t kAJob = 1 << 13;
    parallel_jobs(divide_rounding_up(count_, kAJob), [&](size_t job) {
      for (uint64_t object = job * kAJob; object < std::min((job + 1) * kAJob, count_); ++object) {
        naming_errors([&] { return fmt::format("{}: object {}", file, object); },
                      [&] { store(object, objects); });
      }
    });
    return list;
  }

 private:
  enum Key : uint8_t {
    kMin,
    kMax,
    kCentre,
    kHalf,
    kRadius,
    kTransform,
    kPosition,
    kRotation,
    kScale,
    kScales,
    kDrawn,
    kMesh
  };
  static constexpr std::array<std::string_view, 12> kKeys{
      "min",      "max",      "center", "half",   "radius", "transform",
      "position", "rotation", "scale",  "scales", "drawn",  "mesh"};

  /// With no stated count, every buffer must agree with the file that gave it.
  void check_lengths(const std::optional<std::string>& counted_file) {
    for (size_t key = 0; key < kKeys.size(); ++key) {
      const std::optional<BufferField>& field = fields_[key];
      if (!field) continue;
      if (is_by_mesh_[key]) {
        mesh_count_ = std::min(mesh_count_, field->whole_records());
        continue;
      }
      field->check_holds(count_);
      if (counted_file && field->whole_records() != count_) {
        throw InputError("{} has {} records and {} has {}; state a count if that is meant",
                         field->file(), field->whole_records(), *counted_file, count_);
      }
    }
  }

  [[nodiscard]] uint64_t record_of(uint64_t object, Key key) const {
    return is_by_mesh_[key] ? fields_[kMesh]->index(object, mesh_count_) : object;
  }

  template <int Count>
  [[nodiscard]] std::optional<Eigen::Vector<double, Count>> numbers(uint64_t object,
                                                                    Key key) const {
    if (!fields_[key]) return std::nullopt;
    Eigen::Vector<double, Count> values;
    const uint64_t record = record_of(object, key);
    for (int i = 0; i < Count; ++i) values[i] = fields_[key]->number(record, i);
    return values;
  }

  [[nodiscard]] Eigen::Matrix4d matrix_of(uint64_t object) const {
    Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
    const uint64_t record = record_of(object, kTransform);
    for (uint32_t row = 0; row < matrix_rows_; ++row) {
      for (uint32_t column = 0; column < 4; ++column) {
        matrix(row, column) = fields_[kTransform]->number(
            record, is_by_columns_ ? column * matrix_rows_ + row : 4 * row + column);
      }
    }
    return matrix;
  }

  void store(uint64_t object, CapturedObjects& objects) const {
    ObjectFields fields;
    fields.min = numbers<3>(object, kMin);
    fields.max = numbers<3>(object, kMax);
    fields.centre = numbers<3>(object, kCentre);
    fields.half_sizes = numbers<3>(object, kHalf);
    fields.position = numbers<3>(object, kPosition);
    fields.rotation = numbers<4>(object, kRotation);
    fields.scales = numbers<3>(object, kScales);
    if (const auto radius = numbers<1>(object, kRadius)) fields.radius = radius->x();
    if (const auto scale = numbers<1>(object, kScale)) fields.scale = scale->x();
    if (fields_[kTransform]) fields.matrix = matrix_of(object);
    objects.bounds[object] = fields.bound();
    if (const auto flag = numbers<1>(object, kDrawn))
      objects.bounds[object].is_drawn = flag->x() != 0;
    if (!objects.transforms.empty()) objects.transforms[object] = fields.transform();
  }

  std::array<std::optional<BufferField>, kKeys.size()> fields_;
  std::array<bool, kKeys.size()> is_by_mesh_{};
  uint32_t matrix_rows_ = 3;
  bool is_by_columns_ = false;
  uint64_t count_ = 0;
  uint64_t mesh_count_ = UINT32_MAX;
};

}  // namespace

ObjectList read_object_buffers(const TomlValue& section, CaptureFiles& files) {
  section.expect_keys({"file", "start", "stride", "count", "layout"});
  return ObjectRecords(section, files).read(section["file"].text());
}

}  // namespace cull
