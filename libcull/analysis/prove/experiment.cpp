#include "libcull/analysis/prove/experiment.h"

#include <algorithm>

#include "libcull/analysis/replay.h"
#include "libcull/scene/rendered.h"

namespace cull::proving {
namespace {

/// One frame draws everything, the next tests against that, and the third acts on the test.
int settling_frames(const Experiment& experiment, const Recipe& recipe) {
  return experiment.settles ? 2 + recipe.schedule.latency + recipe.schedule.hold : 0;
}

Mesh wall_of(const Experiment& experiment, const View& view) {
  std::vector<faults::PixelBox> holes;
  for (const Probe& probe : experiment.probes) {
    if (probe.hole) holes.push_back(*probe.hole);
  }
  Mesh mesh =
      experiment.wall_distance ? faults::wall(view, *experiment.wall_distance, holes) : Mesh();
  for (const Probe& probe : experiment.probes) {
    if (probe.backdrop)
      faults::add_card(mesh, view, probe.backdrop->pixels, probe.backdrop->distance);
  }
  return mesh;
}

/// Only a culled object can be lost, so other frames need no rays. Nor does a frame that repeats
/// the one before, or that only sets the stage for motion.
std::vector<int64_t> frames_to_judge(const Experiment& experiment, const Recipe& recipe,
                                     const Scene& scene, const Timeline& timeline,
                                     Backend& backend) {
  const bool moves = experiment.shots.size() > 1;
  const int64_t first = moves ? settling_frames(experiment, recipe) + 1 : 0;
  const std::unique_ptr<Culler> culler = make_culler(recipe, backend);
  Stage stage(scene);
  std::vector<int64_t> frames;
  ItemSet last_judged;
  for (int64_t frame = 0; frame < timeline.frame_count(); ++frame) {
    const Moment moment = timeline.at(frame);
    stage.set(moment);
    const FrameView view = stage.through(moment.views.front(), frame);
    const Verdicts verdicts = culler->cull(view).verdicts;
    if (frame + 1 < timeline.frame_count()) culler->finish(view);
    const ItemSet rendered = ItemSet::where(view.items.count(), [&](uint32_t item) {
      return is_rendered(view.pose, view.items.object_of(item));
    });
    const ItemSet culled = rendered - verdicts.drawn - verdicts.dropped();
    if (frame < first || culled.empty() || (!moves && culled == last_judged)) continue;
    frames.push_back(frame);
    last_judged = culled;
  }
  return frames;
}

struct LossCollector : Observer {
  void on_judged(const JudgedView& judged) override {
    for (const FalseCull& false_cull : judged.judgement.false_culls) {
      const uint32_t object = judged.frame.items.object_of(false_cull.item);
      losses.push_back({false_cull.cause, judged.frame.frame,
                        judged.frame.scene().objects[object].node, false_cull.lost.size()});
    }
  }

  std::vector<Loss> losses;
};

}  // namespace

View Experiment::view() const {
  return make_view(shots.front(), {.samples = samples});
}

Scene scene_for(const Experiment& experiment, const Recipe& recipe) {
  std::vector<faults::Prop> props;
  props.reserve(experiment.probes.size());
  for (const Probe& probe : experiment.probes) props.push_back(probe.prop);
  const View view = experiment.view();
  if (Mesh wall = wall_of(experiment, view); !wall.triangles.empty()) {
    props.push_back({"wall", std::move(wall), faults::camera_transform(view)});
  }
  // A wrong tag or proxy would be the scene's fault, so each object is its own.
  const OccluderSource source = recipe.occluders.source;
  const size_t originals = props.size();
  for (size_t i = 0; i < originals; ++i) {
    props[i].roles.occluder = source == OccluderSource::tagged;
    if (source != OccluderSource::proxies) continue;
    faults::Prop proxy = props[i];
    proxy.name += "_proxy";
    proxy.roles = {.proxy = true};
    props.push_back(std::move(proxy));
  }
  return faults::scene_of(props);
}

Path path_for(const Experiment& experiment, const Recipe& recipe) {
  const int frames = settling_frames(experiment, recipe);
  std::vector<Shot> shots(frames, experiment.shots.front());
  for (int frame = 0; frame < frames; ++frame) {
    shots[frame].time = double{faults::kActionStart} * frame / frames;
  }
  shots.insert(shots.end(), experiment.shots.begin(), experiment.shots.end());
  return {{"", std::move(shots)}};
}

std::vector<Loss> losses_in(const Experiment& experiment, const Recipe& recipe) {
  // A hold only adds draws, so what is safe without it needs none of its many frames.
  if (recipe.schedule.hold > 0) {
    Recipe unheld = recipe;
    unheld.schedule.hold = 0;
    if (losses_in(experiment, unheld).empty()) return {};
  }
  const Scene scene = scene_for(experiment, recipe);
  const Timeline timeline(scene, path_for(experiment, recipe), {.samples = experiment.samples});
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  const std::vector<int64_t> frames =
      frames_to_judge(experiment, recipe, scene, timeline, *backend);
  if (frames.empty()) return {};

  Replay replay(scene, {recipe}, *backend);
  LossCollector collector;
  Observer* const observers[] = {&collector};
  for (int64_t frame = 0; frame <= frames.back(); ++frame) {
    if (std::ranges::binary_search(frames, frame)) {
      replay.judge(timeline.at(frame), frame, observers);
    } else {
      replay.warm_up(timeline.at(frame), frame);
    }
  }
  return collector.losses;
}

std::optional<Loss> first_loss_to(FalseCause cause, const Experiment& experiment,
                                  const Recipe& recipe) {
  const std::vector<Loss> losses = losses_in(experiment, recipe);
  const auto found = std::ranges::find(losses, cause, &Loss::cause);
  return found == losses.end() ? std::nullopt : std::optional(*found);
}

}  // namespace cull::proving
