// Hardware occlusion queries: does any sample of a box's front faces pass the depth test?
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "libcull/methods/queries/question.h"
#include "libcull/scene/view_geometry.h"
#include "raster/assembler.h"
#include "raster/rasterizer.h"
#include "raster/tile_grid.h"

namespace cull::queries {
namespace {

raster::Draw front_faces_of(const OrientedBox& box, const View& view) {
  const bool is_mirrored = (box.half_axes.determinant() < 0) != (view.axes.determinant() < 0);
  raster::Draw draw{.geometry = &SceneGeometry::unit_box(),
                    .keep = is_mirrored ? kernels::kKeepClockwise : kernels::kKeepCounterClockwise};
  Eigen::Matrix4d placed = Eigen::Matrix4d::Identity();
  placed.topRows<3>() << box.half_axes, box.centre;
  Eigen::Map<Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&draw.transform.rows[0][0]) =
      (clip_from_eye_relative(view) * placed).cast<float>();
  return draw;
}

struct DepthTest {
  const raster::Target* depth;
  int sample;
  bool passed = false;
  uint64_t fragments = 0;

  static void take(void* context, int x, int y, uint32_t covered, const float* depths) {
    auto& test = *static_cast<DepthTest*>(context);
    const float* drawn = test.depth->depths() + test.depth->index(x, y, test.sample);
    test.fragments += std::popcount(covered);
    for (; covered != 0 && !test.passed; covered &= covered - 1) {
      const int lane = std::countr_zero(covered);
      test.passed = depths[lane] >= drawn[lane];
    }
  }
};

class BoxAsker final : public Asker {
 public:
  WorkCounts look(const FrameView& frame, const ItemSet& drawn) override {
    own_depth_.resize(viewport_of(frame.view), raster::Ids::none);
    const std::vector<raster::Draw> draws = frame.depth_draws(drawn);
    WorkCounts work{.fragments = rasterizer_.draw(draws, raster::Load::clear, own_depth_)};
    for (const raster::Draw& draw : draws) work.triangles += frame.items.triangle_count(draw.id);
    use(own_depth_);
    return work;
  }

  void look_back(Hindsight& hindsight) override { use(hindsight.true_depth()); }

  bool sees(const FrameView& frame, const Question& question, WorkCounts& work) const override {
    const raster::Stages& stages = raster_stages_for(set_);
    thread_local raster::Assembler assembler(stages);
    const raster::Viewport& viewport = depth_->viewport();
    const raster::TileGrid tiles(viewport);
    const raster::Draw draw = front_faces_of(padded(question.box, frame.view), frame.view);
    const raster::Geometry::Batch& batch = draw.geometry->batches(0).front();
    DepthTest test{depth_, 0};
    for (; test.sample < viewport.samples && !test.passed; ++test.sample) {
      assembler.clear();
      assembler.add(draw, batch, sample_grid(viewport, test.sample));
      for (const raster::Primitive& primitive : assembler.primitives()) {
        tiles.for_each_under(primitive, [&](int tile) {
          if (test.passed || primitive.nearest < farthest_[tile]) return;
          stages.scan(primitive, tiles.pixels(tile), {DepthTest::take, &test});
        });
      }
    }
    work += {.fragments = test.fragments, .triangles = batch.triangle_count, .queries = 1};
    return test.passed;
  }

  void describe(const FrameView& frame, const Question& question, Story& story) override {
    const Eigen::Vector3d sizes = 2 * question.box.half_axes.colwise().norm();
    story.steps.push_back(
        {"query", fmt::format("the front faces of a box of {:.4g} x {:.4g} x {:.4g}, against the "
                              "depth of what was drawn",
                              sizes.x(), sizes.y(), sizes.z())});
    add_strokes(question.box, frame.view, "the query's box", story);
  }

  [[nodiscard]] bool draws_boxes() const override { return true; }
  /// The depth buffer is the renderer's own.
  [[nodiscard]] uint64_t bytes() const override { return 0; }

 private:
  /// Notes each tile's farthest depth, so that a face behind it need not be scanned there.
  void use(const raster::Target& depth) {
    depth_ = &depth;
    const raster::TileGrid tiles(depth.viewport());
    farthest_.resize(tiles.count());
    parallel_for(tiles.count(), 16, [&](int64_t tile) {
      const raster::Rectangle pixels = tiles.pixels(static_cast<int>(tile));
      float farthest = 1;
      for (int sample = 0; sample < depth.viewport().samples; ++sample) {
        for (int y = pixels.top; y <= pixels.bottom; ++y) {
          const Eigen::Map<const Eigen::ArrayXf> row(
              depth.depths() + depth.index(pixels.left, y, sample), pixels.right - pixels.left + 1);
          farthest = std::min(farthest, row.minCoeff());
        }
      }
      farthest_[tile] = farthest;
    });
  }

  InstructionSet set_ = best_instruction_set();
  raster::Rasterizer rasterizer_;
  raster::Target own_depth_;
  const raster::Target* depth_ = nullptr;
  std::vector<float> farthest_;
};

}  // namespace

std::unique_ptr<Asker> make_box_asker() {
  return std::make_unique<BoxAsker>();
}

}  // namespace cull::queries
