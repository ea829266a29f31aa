#include "libcull/report/synopsis/parts.h"

#include <cmath>

#include "libcull/report/labels.h"
#include "libcull/report/text.h"

namespace cull::summing_up {
namespace {

struct ComparedCell {
  std::string_view upper;
  std::string_view lower;
  std::string text;
};

std::vector<ComparedCell> compared_cells(JsonField result, size_t index) {
  const JsonField recipe = result["recipes"].at(index);
  const JsonField work = recipe["work"];
  const auto mean = [&](JsonField first, JsonField second = {}) {
    return per_view(result, total_of(first) + total_of(second));
  };
  const auto mean_if_any = [&](JsonField field) { return total_of(field) > 0 ? mean(field) : "-"; };
  const JsonField seconds = result["timing"] ? result["timing"].at(index)["seconds"] : JsonField();
  const double overdraw = work["overdraw"].number();
  return {
      {"", "recipe", shortened(recipe["name"].text())},
      {"false", "culls", grouped(total_of(recipe["false_culls"]))},
      {"", "pops", grouped(total_of(recipe["pops"]["count"]))},
      {"efficiency", is_by_cluster(result) ? "by clusters" : "by objects", efficiency_text(recipe)},
      {"by", "triangles", efficiency_text(recipe["by_triangle"])},
      {"", "draws", mean(recipe["drawn"], work["stand_ins"])},
      {"draw", "calls", mean(work["draw_calls"])},
      {"", "triangles", mean(recipe["by_triangle"]["drawn"], work["stand_in_triangles"])},
      {"", "queries", mean_if_any(work["queries"])},
      {"depth draws", "first+second",
       total_of(work["first_draws"]) + total_of(work["second_draws"]) == 0
           ? "-"
           : mean(work["first_draws"]) + "+" + mean(work["second_draws"])},
      {"over-", "draw", overdraw > 0 ? fmt::format("{:.2f}", overdraw) : "-"},
      {"texels", "read", mean_if_any(work["texels_read"])},
      {"time", "ms",
       seconds ? fmt::format("{:.2f}", 1000 * seconds.number() / result["views"].number(1)) : "-"},
      {"memory", "KiB", grouped((total_of(work["pyramid_bytes"]) + 1023) / 1024)}};
}

}  // namespace

uint64_t total_of(JsonField field) {
  const double total = field.number();
  if (!(total >= 0 && total < 0x1p62)) field.fail("{} is no count", total);
  return static_cast<uint64_t>(total);
}

std::string per_view(JsonField result, uint64_t total) {
  const double mean = Counts::share(total, total_of(result["views"]));
  return mean < 100 && mean != std::floor(mean) ? fmt::format("{:.1f}", mean)
                                                : grouped(std::llround(mean));
}

std::string efficiency_text(JsonField counts) {
  return total_of(counts["hidden"]) > 0 ? percent(counts["efficiency"].number()) : "-";
}

bool is_by_cluster(JsonField result) {
  return result["unit"].text() == "cluster";
}

std::string each_view(JsonField result) {
  return total_of(result["views"]) > total_of(result["frames"]) ? "a view" : "a frame";
}

Rows counts_rows(JsonField result, JsonField recipe) {
  Rows rows{{each_view(result), "in frustum", "visible", "hidden", "drawn", "occluded", "cull rate",
             "efficiency"}};
  const auto add = [&](const char* unit, JsonField counts) {
    std::vector<std::string> row{unit};
    for (const char* key : {"in_frustum", "visible", "hidden", "drawn", "occluded"}) {
      row.push_back(per_view(result, total_of(counts[key])));
    }
    row.insert(row.end(), {percent(counts["cull_rate"].number()), efficiency_text(counts)});
    rows.push_back(std::move(row));
  };
  if (is_by_cluster(result)) add("clusters", recipe);
  add("objects", recipe["by_object"]);
  add("triangles", recipe["by_triangle"]);
  return rows;
}

Rows comparison_rows(JsonField result) {
  std::vector<std::vector<ComparedCell>> recipes;
  for (size_t index = 0; index < result["recipes"].size(); ++index) {
    recipes.push_back(compared_cells(result, index));
  }
  Rows rows(2 + recipes.size());
  for (size_t column = 0; column < recipes.front().size(); ++column) {
    rows[0].emplace_back(recipes.front()[column].upper);
    rows[1].emplace_back(recipes.front()[column].lower);
    for (size_t index = 0; index < recipes.size(); ++index) {
      rows[2 + index].push_back(recipes[index][column].text);
    }
  }
  return rows;
}

}  // namespace cull::summing_up
