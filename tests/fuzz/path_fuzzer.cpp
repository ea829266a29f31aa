#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "libcull/io/path_csv.h"
#include "libcull/scene/timeline.h"

namespace cull {
namespace {

void require(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "broken: {}\n", promise);
  std::abort();
}

void require_usable(const View& view) {
  require(view.eye.allFinite(), "the eye is finite");
  require((view.axes.transpose() * view.axes).isIdentity(1e-9), "the axes are orthonormal");
  require(view.window.sizes().allFinite() && view.window.sizes().minCoeff() > 0, "a window");
  require(view.near > 0 && view.far > view.near, "0 < near < far");
  require(!view.orthographic || std::isfinite(view.far), "an orthographic far is finite");
  require(view.size.width > 0 && view.size.width <= view.texture_size.width, "the width fits");
  require(view.size.height > 0 && view.size.height <= view.texture_size.height, "the height fits");
  require(view.jitter.allFinite(), "the jitter is finite");
}

Scene one_triangle() {
  Scene scene;
  scene.meshes.push_back({{{0, 0, -5}, {4, 0, -5}, {0, 4, -6}}, {{0, 1, 2}}});
  scene.nodes.emplace_back();
  scene.objects.emplace_back();
  return scene;
}

void replay(const Path& path, const TimelineOptions& options) {
  static const Scene scene = one_triangle();
  try {
    const Timeline timeline(scene, path, options);
    for (int64_t frame = 0; frame < timeline.frame_count(); ++frame) {
      const Moment moment = timeline.at(frame);
      require(std::isfinite(moment.time) && !moment.views.empty(), "a frame has a time and a view");
      for (const View& view : moment.views) require_usable(view);
    }
  } catch (const InputError&) {
    return;
  }
}

}  // namespace
}  // namespace cull

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cull;
  Path path;
  try {
    path = parse_path({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  const std::string written = format_path(path);
  require(format_path(parse_path(written)) == written, "a written path reads back the same");

  replay(path, {});
  replay(path, {.frames = 1 + size % 9, .jitter = true, .render_scale = 0.7, .up = UpAxis::z});
  const double seconds = path.front().shots.back().time - path.front().shots.front().time;
  if (path.size() == 1) replay(path, {.fps = 4 / seconds});
  return 0;
}
