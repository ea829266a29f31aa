#include <sstream>

#include "libcull/scene/summary.h"
#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

/// Checks each row of `file,[time,]triangles,min_x,...,max_z`, and counts those with geometry.
int expect_reference_rows(const char* table, bool has_time) {
  std::istringstream rows(contents_of(data_folder() / "formats" / table));
  std::string row;
  std::getline(rows, row);
  int checked = 0;
  while (std::getline(rows, row)) {
    SCOPED_TRACE(row);
    std::istringstream cells(row);
    const auto next_cell = [&] {
      std::string cell;
      std::getline(cells, cell, ',');
      return cell;
    };
    const Scene scene = load_scene_file(data_folder() / "formats" / next_cell());
    const SceneSummary summary =
        has_time ? summarize(scene, std::stod(next_cell())) : summarize(scene);
    const std::string triangles = next_cell();
    EXPECT_EQ(summary.triangles, triangles.empty() ? 0 : std::stoul(triangles));
    if (triangles.empty()) continue;
    for (const Eigen::Vector3d& corner : {summary.bounds.min(), summary.bounds.max()}) {
      for (const double value : corner) {
        EXPECT_NEAR(value, std::stod(next_cell()), 5e-5 * std::max(1.0, std::abs(value)));
      }
    }
    ++checked;
  }
  return checked;
}

TEST(ReferenceFormats, HaveTheExpectedTrianglesAndBounds) {
  SKIP_WITHOUT_DATA();
  EXPECT_GE(expect_reference_rows("expected.csv", false), 24);
}

TEST(ReferenceFormats, MoveAsExpected) {
  SKIP_WITHOUT_DATA();
  EXPECT_GE(expect_reference_rows("expected_animated.csv", true), 10);
}

}  // namespace
}  // namespace cull::testing
