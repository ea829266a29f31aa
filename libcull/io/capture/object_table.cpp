#include "libcull/io/capture/object_fields.h"
#include "libcull/io/csv_table.h"

namespace cull {
namespace {

/// The first column of each field.
enum ObjectColumn : uint8_t {
  kNameColumn = 0,
  kDrawnColumn = 1,
  kCulledColumn = 2,
  kRadiusColumn = 3,
  kScaleColumn = 4,
  kMinColumns = 5,
  kMaxColumns = 8,
  kCentreColumns = 11,
  kHalfColumns = 14,
  kPositionColumns = 17,
  kScaleColumns = 20,
  kRotationColumns = 23,
  kMatrixColumns = 27,
  kLastRowColumns = 39,
};

std::vector<CsvColumn> object_columns() {
  std::vector<CsvColumn> columns{{"name", {}, {}, false},
                                 {"drawn", {"is_drawn", "visible", "is_visible"}, {}, false},
                                 {"culled", {"is_culled"}, {}, false},
                                 {"radius", {"r"}},
                                 {"scale"}};
  const auto add = [&](std::initializer_list<std::string> stems, std::string_view suffixes) {
    for (const char suffix : suffixes) {
      CsvColumn& column = columns.emplace_back();
      for (const std::string& stem : stems) column.aliases.push_back(stem + suffix);
      column.name = column.aliases.front();
    }
  };
  add({"min_"}, "xyz");
  add({"max_"}, "xyz");
  add({"center_", "centre_", "c", ""}, "xyz");
  add({"half_", "half_size_", "half_extent_"}, "xyz");
  add({"position_", "translation_"}, "xyz");
  add({"scale_"}, "xyz");
  add({"rotation_", "orientation_", "q"}, "xyzw");
  for (const std::string row : {"0", "1", "2", "3"}) {
    add({"m" + row, "t" + row, "transform_" + row, "world_" + row, "model_" + row}, "0123");
  }
  return columns;
}

class ObjectTable {
 public:
  explicit ObjectTable(std::string_view csv)
      : columns_(object_columns()), table_(csv, columns_, kItemLimit) {
    for (size_t column = 0; column < columns_.size(); ++column) {
      present_ |= uint64_t{table_.has(column)} << column;
    }
  }

  [[nodiscard]] ObjectList read() const {
    if (table_.has(kDrawnColumn) && table_.has(kCulledColumn)) {
      throw InputError("line {}: keep only one of 'drawn' and 'culled'", table_.header_line());
    }
    ObjectList list{.says_drawn = table_.has(kDrawnColumn) || table_.has(kCulledColumn)};
    CapturedObjects& objects = list.objects;
    objects.bounds.resize(table_.row_count());
    if (table_.has(kNameColumn)) objects.names.resize(table_.row_count());
    if (table_.has(kScaleColumn) || present_ >> kPositionColumns != 0) {
      objects.transforms.resize(table_.row_count());
    }
    table_.for_each_row_in_parallel([&](const CsvTable::Row& row) {
      const ObjectFields fields = fields_of(row);
      objects.bounds[row.place()] = fields.bound();
      if (list.says_drawn) objects.bounds[row.place()].is_drawn = is_drawn(row);
      if (!objects.names.empty()) objects.names[row.place()] = row.text(kNameColumn);
      if (!objects.transforms.empty()) objects.transforms[row.place()] = fields.transform();
    });
    return list;
  }

 private:
  /// All of a field's cells, or none.
  template <int Count>
  [[nodiscard]] std::optional<Eigen::Vector<double, Count>> numbers(const CsvTable::Row& row,
                                                                    size_t first) const {
    if ((present_ >> first & ((1U << Count) - 1)) == 0) return std::nullopt;
    Eigen::Vector<double, Count> values;
    int filled = 0;
    size_t empty = first;
    for (int i = 0; i < Count; ++i) {
      const std::optional<double> value = row.number(first + i);
      values[i] = value.value_or(0);
      filled += value ? 1 : 0;
      if (!value) empty = first + i;
    }
    if (filled == 0) return std::nullopt;
    if (filled < Count) throw InputError("{} is missing", columns_[empty].name);
    return values;
  }

  [[nodiscard]] ObjectFields fields_of(const CsvTable::Row& row) const {
    ObjectFields fields;
    fields.min = numbers<3>(row, kMinColumns);
    fields.max = numbers<3>(row, kMaxColumns);
    fields.centre = numbers<3>(row, kCentreColumns);
    fields.half_sizes = numbers<3>(row, kHalfColumns);
    fields.position = numbers<3>(row, kPositionColumns);
    fields.rotation = numbers<4>(row, kRotationColumns);
    fields.scales = numbers<3>(row, kScaleColumns);
    if (const auto radius = numbers<1>(row, kRadiusColumn)) fields.radius = radius->x();
    if (const auto scale = numbers<1>(row, kScaleColumn)) fields.scale = scale->x();
    if (const auto rows = numbers<12>(row, kMatrixColumns)) {
      fields.matrix.emplace() << rows->reshaped(4, 3).transpose(),
          numbers<4>(row, kLastRowColumns).value_or(Eigen::Vector4d::UnitW()).transpose();
    }
    return fields;
  }

  [[nodiscard]] bool is_drawn(const CsvTable::Row& row) const {
    const size_t column = table_.has(kDrawnColumn) ? kDrawnColumn : kCulledColumn;
    const std::optional<bool> flag = row.flag(column);
    if (!flag) throw InputError("{} is missing", columns_[column].name);
    return *flag == (column == kDrawnColumn);
  }

  std::vector<CsvColumn> columns_;
  CsvTable table_;
  uint64_t present_ = 0;  ///< A bit for each column.
};

}  // namespace

ObjectList parse_object_table(std::string_view csv) {
  return ObjectTable(csv).read();
}

}  // namespace cull
