#include "libcull/analysis/verdicts/verdict_table.h"

#include "libcull/analysis/verdicts/object_lookup.h"
#include "libcull/analysis/verdicts/unread_outcomes.h"
#include "libcull/io/csv_table.h"
#include "libcull/scene/items.h"

namespace cull {
namespace {

class VerdictReader {
 public:
  explicit VerdictReader(const Scene& scene) : lookup_(scene), items_(scene) {}

  VerdictTable read(std::string_view csv) {
    const std::vector<CsvColumn> columns{
        {"frame", {"frame_index", "frame_number", "frame_id"}},
        {"object", {"object_index", "object_id"}},
        {"name", {"object_name", "node_name"}, {}, false},
        {"node", {"node_index"}},
        {"primitive", {"primitive_index"}},
        {"instance", {"instance_index"}},
        {"cluster", {"cluster_index", "meshlet"}},
        {"view", {"view_name"}, {}, false},
        {"verdict", {}, {}, false},
        {"drawn", {"is_drawn", "visible", "is_visible"}, {}, false},
        {"culled", {"is_culled", "occluded", "is_occluded"}, {}, false},
        {"recipe", {}, {}, false}};
    const CsvTable table(csv, columns, kListedLimit);
    if (!table.has(kFrame) || !(table.has(kObject) || table.has(kName) || table.has(kNode))) {
      throw InputError("line {}: the header must name 'frame', and 'object', 'name' or 'node'",
                       table.header_line());
    }
    for (const Column column : {kVerdict, kDrawn, kCulled}) {
      if (!table.has(column)) continue;
      if (fate_column_) {
        throw InputError("line {}: keep only one of the columns 'verdict', 'drawn' and 'culled'",
                         table.header_line());
      }
      fate_column_ = column;
    }
    if (!fate_column_) refuse_unread_outcomes(table);
    result_.names_views = table.has(kView);
    table.for_each_row([&](const CsvTable::Row& row) { add(row); });
    return std::move(result_);
  }

 private:
  enum Column : uint8_t {
    kFrame,
    kObject,
    kName,
    kNode,
    kPrimitive,
    kInstance,
    kCluster,
    kView,
    kVerdict,
    kDrawn,
    kCulled,
    kRecipe
  };
  enum class Fate : uint8_t { drawn, dropped, culled };
  static constexpr Limit kListedLimit{uint64_t{1} << 28, "verdicts"};

  static bool means_all(const CsvTable::Row& row, Column column) {
    return trim_cell(row.text(column)) == "*";
  }
  static std::optional<uint32_t> index_in(const CsvTable::Row& row, Column column) {
    return means_all(row, column) ? std::nullopt : row.index(column);
  }

  void add(const CsvTable::Row& row) {
    check_recipe_is_same(row);
    const std::optional<uint32_t> frame = row.index(kFrame);
    if (!frame) throw InputError("the row has no frame");
    const auto [entry, is_new] =
        result_.views.try_emplace({*frame, std::string(trim_cell(row.text(kView)))});
    VerdictRows& rows = entry->second;
    const ObjectQuery query{.object = row.index(kObject),
                            .name = trim_cell(row.text(kName)),
                            .node = index_in(row, kNode),
                            .primitive = index_in(row, kPrimitive),
                            .instance = index_in(row, kInstance),
                            .every_node = means_all(row, kNode),
                            .every_primitive = means_all(row, kPrimitive),
                            .every_instance = means_all(row, kInstance)};
    const bool is_empty = !query.names_something();
    if (is_new) rows = {.first_line = row.line(), .is_declared_empty = is_empty};
    if (is_empty != rows.is_declared_empty) {
      throw InputError(
          "a row without an object declares frame {} empty, so this one contradicts line {}",
          *frame, rows.first_line);
    }
    if (is_empty) return;

    lookup_.find(query, found_);
    const Fate fate = fate_in(row);
    if (fate == Fate::culled) return;
    for (const uint32_t object : found_) {
      list(object, index_in(row, kCluster), fate == Fate::drawn ? rows.drawn : rows.dropped);
    }
  }

  void check_recipe_is_same(const CsvTable::Row& row) {
    if (!recipe_) recipe_ = row.text(kRecipe);
    if (*recipe_ == row.text(kRecipe)) return;
    throw InputError("the file holds the recipes {} and {}; keep the rows of one",
                     quoted_cell(*recipe_), quoted_cell(row.text(kRecipe)));
  }

  [[nodiscard]] Fate fate_in(const CsvTable::Row& row) const {
    if (!fate_column_) return Fate::drawn;
    if (!row.has(*fate_column_)) throw InputError("the row does not say whether it was drawn");
    if (*fate_column_ != kVerdict) {
      return row.flag(*fate_column_) == (*fate_column_ == kDrawn) ? Fate::drawn : Fate::culled;
    }
    const auto word = row.choice(kVerdict, {"drawn", "dropped", "occluded", "outside", "culled"});
    return word == 0 ? Fate::drawn : (word == 1 ? Fate::dropped : Fate::culled);
  }

  void list(uint32_t object, std::optional<uint32_t> cluster, std::vector<uint32_t>& items) {
    const uint32_t first = items_.first_of(object);
    const uint32_t count = items_.end_of(object) - first;
    if (cluster && *cluster >= count) {
      throw InputError("object {} has no cluster {}, only 0..{}{}", object, *cluster, count - 1,
                       items_.are_objects() ? "; add --unit cluster" : "");
    }
    kListedLimit.check(listed_ += cluster ? 1 : count);
    for (uint32_t i = cluster.value_or(0); i <= cluster.value_or(count - 1); ++i) {
      items.push_back(first + i);
    }
  }

  ObjectLookup lookup_;
  Items items_;
  std::optional<Column> fate_column_;
  std::optional<std::string> recipe_;
  std::vector<uint32_t> found_;
  uint64_t listed_ = 0;
  VerdictTable result_;
};

}  // namespace

VerdictTable parse_verdict_table(std::string_view csv, const Scene& scene) {
  return VerdictReader(scene).read(csv);
}

}  // namespace cull
