#include "libcull/analysis/golden/snapshot.h"

#include <algorithm>
#include <bit>
#include <map>

#include "libcull/analysis/golden/pyramid_tap.h"
#include "libcull/methods/shader/shader_account.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

template <class Value>
SnapshotLayer image_layer(LayerKind kind, const raster::Target& image, const Value* values) {
  const raster::Viewport& viewport = image.viewport();
  SnapshotLayer layer{kind, 0, viewport.width, viewport.height, viewport.samples};
  layer.words.resize(size_t{1} * viewport.width * viewport.height * viewport.samples);
  auto word = layer.words.begin();
  for (int row = 0; row < viewport.height * viewport.samples; ++row) {
    const Value* first = values + image.index(0, row);
    word = std::transform(first, first + viewport.width, word,
                          [](Value value) { return std::bit_cast<uint32_t>(value); });
  }
  return layer;
}

void add_image(const raster::Target& image, Snapshot& snapshot) {
  if (image.has_ids()) snapshot.layers.push_back(image_layer(LayerKind::ids, image, image.ids()));
  snapshot.layers.push_back(image_layer(LayerKind::depth, image, image.depths()));
}

template <class ReadLevel>
void add_pyramid(const kernels::PyramidParams& params, const ReadLevel& read_level,
                 Snapshot& snapshot) {
  for (int level = 0; level < params.level_count; ++level) {
    const std::vector<int32_t> texels = read_level(level);
    SnapshotLayer layer{LayerKind::pyramid, level, params.levels[level].x.size,
                        params.levels[level].y.size};
    layer.words.assign(texels.begin(), texels.end());
    snapshot.layers.push_back(std::move(layer));
  }
}

/// A user's shaders keep their pyramid apart from the backend.
void add_shader_pyramid(const CpuPyramid& pyramid, Snapshot& snapshot) {
  const auto read_level = [&](int level) {
    const kernels::Level& size = pyramid.params().levels[level];
    std::vector<int32_t> texels;
    for (int y = 0; y < size.y.size; ++y) {
      texels.insert(texels.end(), pyramid.row(level, y), pyramid.row(level, y) + size.x.size);
    }
    return texels;
  };
  add_pyramid(pyramid.params(), read_level, snapshot);
}

SnapshotLayer verdict_layer(const Verdicts& verdicts, uint32_t items) {
  SnapshotLayer layer{LayerKind::verdicts, 0, static_cast<int>(items), 1};
  layer.words.resize(items);
  for (uint32_t item = 0; item < items; ++item) {
    layer.words[item] = static_cast<uint32_t>(verdicts[item]);
  }
  return layer;
}

class SnapshotTaker {
 public:
  explicit SnapshotTaker(const Job& job) : job_(&job), tap_(job.backend()) {}

  /// Returns none for a frame that is played only for its history.
  std::optional<Snapshot> play(const FrameView& frame) {
    std::unique_ptr<Culler>& culler = cullers_[frame.view.name];
    check_sample_count(frame.view);
    tap_.check_fits(viewport_of(frame.view), frame.items.count());
    if (!culler) culler = make_culler(job_->recipes().front(), tap_, raster::Ids::kept);
    culler->prepare(frame);
    tap_.last.reset();
    const Outcome outcome = culler->cull(frame);
    std::optional<Snapshot> snapshot;
    if (frame.frame >= job_->range().first) snapshot = take(frame, outcome);
    culler->finish(frame);
    return snapshot;
  }

  [[nodiscard]] bool has_seen_something() const { return has_seen_something_; }

 private:
  Snapshot take(const FrameView& frame, const Outcome& outcome) {
    const Verdicts& verdicts = outcome.verdicts;
    Snapshot snapshot{frame.frame, frame.view.name};
    if (tap_.last) {
      Workspace& workspace = *tap_.last->workspace;
      const ReducePass& pass = tap_.last->pass;
      add_image(workspace.read_depth(pass.depth), snapshot);
      add_pyramid(
          pass.params, [&](int level) { return workspace.read_level(pass.pyramid, level); },
          snapshot);
    } else if (outcome.evidence && outcome.evidence->depth != nullptr) {
      add_image(*outcome.evidence->depth, snapshot);
      if (const auto* shader = dynamic_cast<const ShaderAccount*>(outcome.account)) {
        add_shader_pyramid(shader->last_pyramid(), snapshot);
      }
    } else {
      drawn_.resize(viewport_of(frame.view));
      rasterizer_.draw(frame.depth_draws(verdicts.drawn), raster::Load::clear, drawn_);
      add_image(drawn_, snapshot);
    }
    snapshot.layers.push_back(verdict_layer(verdicts, frame.items.count()));
    has_seen_something_ = has_seen_something_ || !verdicts.inside().empty();
    return snapshot;
  }

  const Job* job_;
  PyramidTap tap_;
  std::map<std::string, std::unique_ptr<Culler>> cullers_;  ///< By view.
  raster::Rasterizer rasterizer_;
  raster::Target drawn_;
  bool has_seen_something_ = false;
};

}  // namespace

std::string_view name_of(LayerKind kind) {
  constexpr std::string_view kNames[] = {"ids", "depth", "pyramid", "verdicts"};
  return kNames[static_cast<int>(kind)];
}

void take_snapshots(const Job& job, const std::function<void(Snapshot)>& receive,
                    std::span<Observer* const> observers) {
  if (job.recipes().size() != 1) throw InputError("a golden case has one recipe");
  Stage stage(job.scene());
  SnapshotTaker taker(job);
  for (int64_t frame = 0; frame <= job.range().last; ++frame) {
    const Moment moment = job.timeline().at(frame);
    stage.set(moment);
    for (const View& view : moment.views) {
      if (auto snapshot = taker.play(stage.through(view, frame))) receive(std::move(*snapshot));
    }
    for (Observer* observer : observers) observer->on_frame(frame + 1, job.range().last + 1);
  }
  if (!taker.has_seen_something()) {
    throw InputError("no object of {} is in view in any frame, so nothing would be compared",
                     job.options().scene);
  }
}

}  // namespace cull
