#include "libcull/report/scene_info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "libcull/report/json_text.h"
#include "libcull/report/text.h"

namespace cull {

std::string scene_info_text(const SceneSummary& summary) {
  std::vector<std::vector<std::string>> rows{{"objects", grouped(summary.objects)},
                                             {"triangles", grouped(summary.triangles)},
                                             {"meshes", grouped(summary.meshes)},
                                             {"cameras", grouped(summary.cameras)}};
  if (!summary.bounds.isEmpty()) {
    rows.push_back(
        {"bounds", fmt::format("({:.7g}) to ({:.7g})", fmt::join(summary.bounds.min(), ", "),
                               fmt::join(summary.bounds.max(), ", "))});
  }
  if (summary.duration > 0)
    rows.push_back({"animation", fmt::format("{:.6g} s", summary.duration)});
  if (summary.absent_objects > 0) {
    rows.push_back({"not counted", counted(summary.absent_objects, "object") +
                                       " of coarser levels or hidden nodes"});
  }
  if (summary.skipped_primitives > 0) {
    rows.push_back({"skipped", counted(summary.skipped_primitives, "primitive") +
                                   " without triangles (points or lines)"});
  }
  return aligned_table(rows, "ll", "");
}

std::string scene_info_json(const SceneSummary& summary, const std::vector<std::string>& warnings) {
  const auto corner = [](const Eigen::Vector3d& point) {
    return Json{point.x(), point.y(), point.z()};
  };
  const Eigen::AlignedBox3d& bounds = summary.bounds;
  return json_text(
      {{"objects", summary.objects},
       {"triangles", summary.triangles},
       {"bounds", bounds.isEmpty() ? Json() : Json{corner(bounds.min()), corner(bounds.max())}},
       {"meshes", summary.meshes},
       {"cameras", summary.cameras},
       {"duration", summary.duration},
       {"absent_objects", summary.absent_objects},
       {"skipped_primitives", summary.skipped_primitives},
       {"warnings", warnings}});
}

}  // namespace cull
