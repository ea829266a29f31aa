#include <fmt/format.h>

#include <random>

#include "libcull/analysis/audit/audit.h"
#include "libcull/scene/view_geometry.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/temp_folder.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

constexpr size_t kAuditedBoxes = 1'000'000;

/// The depth of the workload's first frame, with boxes all through its view and flags at random.
Capture scattered_capture(const Workload& workload) {
  const View& view = workload.frames().front().view;
  const raster::Target picture = workload.picture_of(workload.frames().front());
  Capture capture{.samples = {{view.size.width, view.size.height}}};
  capture.conventions.projection = clip_from_eye_relative(view);
  for (int y = 0; y < view.size.height; ++y) {
    for (int x = 0; x < view.size.width; ++x)
      capture.samples[0].values.push_back(picture.depth(x, y));
  }
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same boxes every time.
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto rounded = [](const Eigen::Array3d& numbers) {
    return Eigen::Vector3d((numbers * 1e6).round() / 1e6);
  };
  for (size_t box = 0; box < kAuditedBoxes; ++box) {
    const Eigen::Vector2d across =
        window_point(view, {between(0, view.size.width), between(0, view.size.height)});
    const Eigen::Vector3d centre =
        view.axes * Eigen::Vector3d(across.x(), across.y(), -1) * between(5, 400);
    const Eigen::Vector3d half(between(0.1, 1), between(0.1, 1), between(0.1, 1));
    capture.objects.bounds.push_back({rounded(centre), rounded(half), false, between(0, 1) < 0.5});
    capture.objects.names.push_back(fmt::format("box_{}", box));
  }
  return capture;
}

void compare_audit(const Workload& workload, Table& table) {
  const TempFolder folder;
  const Capture capture = scattered_capture(workload);
  write_capture(capture, Container::npy, folder.path());
  const std::vector<double> seconds =
      race({[&](size_t) { (void)Audit(read_capture(folder.path())).run(); },
            [&](size_t) { (void)Audit(capture).run(); }},
           1, workload.rounds());
  table.add({.name = "audit, from CSV", .scale = kSeconds, .ours = seconds[0], .target = 1});
  table.add({.name = "audit, from memory", .scale = kSeconds, .ours = seconds[1]});
  table.explain(
      "audit",
      "A million named boxes, 0.2 to 2 across and 5 to 400 away, against the first frame's "
      "depth. Half are flagged drawn, at random. The CSV has six decimals.");
}

const Comparison kAudit{"audit", compare_audit};

}  // namespace
}  // namespace cull::bench
