#include "tools/bench/workload.h"

#include <fmt/format.h>

#include "libcull/analysis/judge.h"
#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"

namespace cull::bench {

Workload::Workload(const JobOptions& options, int rounds)
    : job_(options), stage_(job_.scene()), rounds_(rounds) {
  stage_.set(job_.timeline().at(0));
  RayScene rays(stage_.pose());
  Truth truth;
  Judge judge;
  bool sees_anything = false;
  for (int64_t frame = 0; frame < job_.timeline().frame_count(); ++frame) {
    const View view = job_.timeline().at(frame).views.at(0);
    const FrameView frame_view = stage_.through(view);
    truth.trace(rays, stage_.items(), view);
    judge.begin_view(frame_view, truth);
    frames_.push_back({view, judge.in_frustum(), judge.visible()});
    sees_anything = sees_anything || !judge.visible().empty();
  }
  if (!sees_anything) throw InputError("no object of {} is ever in view", options.scene);
}

std::string Workload::describe() const {
  const auto mean_of = [&](ItemSet Frame::* set) {
    uint64_t items = 0;
    uint64_t triangles = 0;
    for (const Frame& frame : frames_) {
      items += (frame.*set).size();
      (frame.*set).for_each([&](uint32_t item) {
        triangles += stage_.items().triangle_count(item);
      });
    }
    return fmt::format("{} ({} triangles)", grouped(items / frames_.size()),
                       grouped(triangles / frames_.size()));
  };
  return fmt::format("{}, {}, {}; a frame has {} in the frustum and {} visible",
                     printable(job_.options().scene), counted(stage_.items().count(), "object"),
                     counted(frames_.size(), "frame"), mean_of(&Frame::in_frustum),
                     mean_of(&Frame::visible));
}

raster::Target Workload::picture_of(const Frame& frame) const {
  raster::Target picture(viewport_of(frame.view));
  raster::Rasterizer().draw(stage_.through(frame.view).depth_draws(frame.visible),
                            raster::Load::clear, picture);
  return picture;
}

}  // namespace cull::bench
