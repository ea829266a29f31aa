// What `explain` tells of a shader's verdict. The texels that it reads are found by painting parts
// of a pyramid as sky until the verdict changes.
#include <fmt/ranges.h>

#include <algorithm>

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/shader/shader_account.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

/// Whether the item is drawn when a level is sky on these texels, both ends included, and all else
/// is wall.
using SkyProbe = std::function<bool(const Eigen::AlignedBox2i&)>;

/// The least box that holds every texel whose sky alone keeps the item.
Eigen::AlignedBox2i texels_read(const Eigen::AlignedBox2i& level, const SkyProbe& is_drawn) {
  Eigen::AlignedBox2i read;
  for (int axis = 0; axis < 2; ++axis) {
    // The first number of rows or columns from one side that takes in a texel which is read.
    const auto reach = [&](bool from_end) {
      int least = 0;
      for (int most = level.max()[axis]; least < most;) {
        const int middle = (least + most) / 2;
        Eigen::AlignedBox2i part = level;
        (from_end ? part.min() : part.max())[axis] = from_end ? level.max()[axis] - middle : middle;
        if (is_drawn(part)) {
          most = middle;
        } else {
          least = middle + 1;
        }
      }
      return least;
    };
    read.min()[axis] = reach(false);
    read.max()[axis] = level.max()[axis] - reach(true);
  }
  return read;
}

std::string pixels_text(const Eigen::AlignedBox2d& box) {
  return fmt::format("columns {:.2f} to {:.2f}, rows {:.2f} to {:.2f}", box.min().x(),
                     box.max().x(), box.min().y(), box.max().y());
}

Story::Stroke outline_of_pixels(const View& view, const Eigen::AlignedBox2d& box, double distance,
                                Story::Stroke::Kind kind, std::string legend) {
  using Box = Eigen::AlignedBox2d;
  Story::Stroke stroke{.is_closed = true, .kind = kind, .legend = std::move(legend)};
  for (const auto corner : {Box::BottomLeft, Box::BottomRight, Box::TopRight, Box::TopLeft}) {
    const Eigen::Vector2d at =
        window_point(view, box.corner(corner)) * (view.orthographic ? 1 : distance);
    stroke.points.emplace_back(view.eye + view.axes * Eigen::Vector3d(at.x(), at.y(), -distance));
  }
  return stroke;
}

std::string shader_names(const ShaderSet& set) {
  std::vector<std::string> names;
  for (size_t phase = 0; phase < set.phases.size(); ++phase) {
    for (const ShaderSet::Pass& pass : set.phases[phase].passes) {
      names.push_back(
          fmt::format("{} ({})", pass.stated.file.filename().string(), kShaderPhaseNames[phase]));
    }
  }
  return fmt::format("{}, on {}", fmt::join(names, ", "), set.gpu->name());
}

}  // namespace

Story ShaderAccount::story_of(uint32_t item, const FrameView& frame) {
  const Recipe& recipe = rig_.recipe();
  const bool is_drawn = verdicts_[item] == Verdict::drawn;
  Story story{.steps = {{"shader", shader_names(rig_.shaders())}}};
  const auto ruled = [&](std::string phase, std::string reason) {
    story.phase = std::move(phase);
    story.reason = std::move(reason);
  };
  if (evidence_.depth == nullptr || evidence_.exempt.contains(item)) {
    ruled(evidence_.depth == nullptr ? "no-depth" : "bypass",
          "it was not tested against a pyramid");
    return story;
  }
  if (first_draws_.contains(item) && recipe.schedule.second_phase && !recipe.schedule.final_test) {
    ruled("first-draw", "the first phase let it through, and that draw counts");
  } else {
    ruled("shader", is_drawn ? "the test kept it" : "the test culled it");
  }

  const View& lookup = evidence_.lookup_view;
  const PackedBounds bound = listed_bounds(recipe, frame, {&item, 1});
  const Recipe exact = exact_test_of(recipe);
  CpuPyramid reference;
  reference.build(*evidence_.depth, pyramid_params(exact, evidence_.depth_view));
  const kernels::Trace trace =
      trace_test({occlusion_params(exact, frame.view, lookup, reference.params()), &reference,
                  bound, ItemSet::all(1)})
          .front();
  const double distance = std::max<double>(trace.nearest_distance, lookup.near);
  if (trace.skip == kernels::kSkipNearPlane) {
    story.steps.push_back({"exactly", "its bound reaches the near plane, so nothing can hide it"});
  } else if (trace.verdict != kernels::kVerdictOutside) {
    const Eigen::AlignedBox2d box(Eigen::Vector2d(trace.left, trace.top),
                                  Eigen::Vector2d(trace.right, trace.bottom));
    story.steps.push_back(
        {"exactly",
         fmt::format("{}, at distance {:.6g}; the tested depth {} that rectangle", pixels_text(box),
                     distance,
                     trace.verdict == kernels::kVerdictDrawn ? "does not hide" : "hides")});
    story.strokes.push_back(
        outline_of_pixels(lookup, box, distance, Story::Stroke::Kind::plain, "its rectangle"));
  }

  ShaderPyramid& painted = blank_pyramid();
  const auto is_drawn_with_sky = [&](int sky_level, const Eigen::AlignedBox2i& texels) {
    painted.paint([&, sky = painted.sky(), wall = painted.wall()](int level, int x, int y) {
      return level == sky_level && texels.contains(Eigen::Vector2i(x, y)) ? sky : wall;
    });
    return rig_.drawn_at_rest({frame.view, lookup, painted, bound}).contains(0);
  };
  if (is_drawn_with_sky(-1, {})) {
    story.steps.push_back({"reads", "nothing that matters: it is kept whatever the pyramid holds"});
    return story;
  }
  const size_t steps_before = story.steps.size();
  for (int level = 0; level < painted.host().params().level_count; ++level) {
    const Eigen::AlignedBox2i whole(
        Eigen::Vector2i::Zero(),
        Eigen::Vector2i(painted.size(level).width - 1, painted.size(level).height - 1));
    if (!is_drawn_with_sky(level, whole)) continue;
    const Eigen::AlignedBox2i read = texels_read(whole, std::bind_front(is_drawn_with_sky, level));
    if (read.isEmpty()) {
      story.steps.push_back(
          {"reads", fmt::format("level {}, where no one texel of sky keeps it", level)});
      continue;
    }
    const Eigen::AlignedBox2d pixels = painted.pixels_under(level, read);
    story.steps.push_back({"reads", fmt::format("level {}, texels {},{} to {},{}: {}", level,
                                                read.min().x(), read.min().y(), read.max().x(),
                                                read.max().y(), pixels_text(pixels))});
    story.strokes.push_back(outline_of_pixels(
        lookup, pixels, distance,
        is_drawn ? Story::Stroke::Kind::passed : Story::Stroke::Kind::blocked, "the texels read"));
  }
  if (story.steps.size() == steps_before)
    story.steps.push_back({"reads", "no one level whose sky keeps it"});
  return story;
}

}  // namespace cull
