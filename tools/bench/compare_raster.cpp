#include <fmt/format.h>

#include "libcull/scene/error.h"
#include "libcull/scene/view_geometry.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/peers/lavapipe.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

peers::Lavapipe open_lavapipe(const Pose& pose, const raster::Viewport& viewport) {
  std::vector<peers::IndexedMesh> meshes;
  for (const Shape& shape : pose.shapes()) {
    const auto* positions = reinterpret_cast<const raster::Point3*>(shape.positions.data());
    meshes.push_back({{positions, shape.positions.size()}, shape.mesh->triangles});
  }
  try {
    return {viewport, meshes};
  } catch (const InputError& no_such_device) {
    throw SystemError("{}", no_such_device.what());
  }
}

std::vector<peers::MeshDraw> as_mesh_draws(const Stage& stage,
                                           std::span<const raster::Draw> draws) {
  std::vector<peers::MeshDraw> mesh_draws;
  for (const raster::Draw& draw : draws) {
    const uint32_t object = stage.items().object_of(draw.id);
    const Mesh& mesh = *stage.pose().shape(object).mesh;
    mesh_draws.push_back(
        {stage.pose().shape_index(object), mesh.cluster_starts[stage.items().cluster_of(draw.id)],
         stage.items().triangle_count(draw.id), draw.id, draw.transform, draw.keep});
  }
  return mesh_draws;
}

void compare_raster(const Workload& workload, Table& table) {
  const Stage& stage = workload.stage();
  raster::Target target(viewport_of(workload.frames().front().view));
  raster::Rasterizer rasterizer;
  peers::Lavapipe lavapipe = open_lavapipe(stage.pose(), target.viewport());

  double differences = 0;
  double samples = 0;
  for (const auto& [name, set] : {std::pair{"all in the frustum", &Workload::Frame::in_frustum},
                                  std::pair{"visible only", &Workload::Frame::visible}}) {
    std::vector<std::vector<raster::Draw>> draws;
    std::vector<peers::Lavapipe::Recording> recordings;
    for (const Workload::Frame& frame : workload.frames()) {
      draws.push_back(stage.through(frame.view).depth_draws(frame.*set, {.fills_holes = true}));
      recordings.push_back(lavapipe.record(as_mesh_draws(stage, draws.back())));
    }
    const Contender ours = [&](size_t i) {
      rasterizer.draw(draws[i], raster::Load::clear, target);
    };
    const Contender peer = [&](size_t i) { lavapipe.draw(recordings[i]); };
    for (size_t frame = 0; frame < draws.size(); ++frame) {
      ours(frame);
      peer(frame);
      differences += lavapipe.count_differences(target);
      samples += target.viewport().width * target.viewport().height * target.viewport().samples;
    }
    const std::vector<double> seconds = race({ours, peer}, draws.size(), workload.rounds());
    table.add({fmt::format("depth and id, {}", name), kMilliseconds, seconds[0], seconds[1],
               "llvmpipe", 0.2});
  }
  table.explain(
      "depth and id",
      fmt::format("Clearing and drawing a frame, against the graphics pipeline of {} with the same "
                  "draws in the same order: D32 and R32UI, faces culled, no alpha masks, buffers "
                  "resident, commands recorded beforehand, no read-back, and as many rasterizer "
                  "threads besides the one that shades vertices. The ids differ at {:.4f}% of "
                  "pixels.",
                  lavapipe.name(), 100 * differences / samples));
}

const Comparison kRaster{"raster", compare_raster, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
