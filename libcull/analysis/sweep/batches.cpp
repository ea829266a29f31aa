#include "libcull/analysis/sweep/batches.h"

#include <algorithm>
#include <map>
#include <set>

#include "libcull/methods/recipe/setting.h"

namespace cull {
namespace {

/// Whether the recipe is the built-in schedule and nothing else.
bool is_plain_schedule(const Recipe& recipe) {
  return (recipe.method == Method::hzb || recipe.method == Method::frustum) &&
         recipe.after.empty() && !recipe.shader;
}

bool keeps_no_history(const Recipe& recipe) {
  const OccluderSource source = recipe.occluders.source;
  return is_plain_schedule(recipe) && recipe.schedule.latency == 0 && recipe.schedule.hold == 0 &&
         !recipe.bypass.entering && source != OccluderSource::last_visible &&
         !uses_old_depth(recipe);
}

/// The same for recipes that are sure to share their depth and pyramid: those whose draws never
/// depend on a verdict, and that differ only in their test.
std::vector<std::string> image_settings(const Recipe& recipe) {
  std::vector<std::string> settings = differences(Recipe(), recipe);
  if (!keeps_no_history(recipe) || recipe.schedule.second_phase || recipe.schedule.final_test ||
      recipe.schedule.history != History::passed) {
    return settings;
  }
  static const std::set<std::string> test_sections{"rect", "mip", "footprint", "decision",
                                                   "bypass"};
  std::erase_if(settings, [](const std::string& setting) {
    return test_sections.contains(setting.substr(0, setting.find('.')));
  });
  return settings;
}

/// Each span prepares the scene anew, at about ten rays' time for a triangle or an object, and is
/// to be long enough for that to be a tenth of it.
int64_t frames_a_span(const Job& job, const Itinerary& itinerary) {
  constexpr int64_t kLeastFrames = 10;
  constexpr int64_t kMostSpans = 32;
  uint64_t size = job.scene().objects.size();
  for (const Mesh& mesh : job.scene().meshes) size += mesh.triangles.size();
  const auto worthwhile =
      static_cast<int64_t>(100 * size / std::max<uint64_t>(itinerary.samples_a_frame, 1));
  return std::max(
      {kLeastFrames, worthwhile, (job.range().last - job.range().first) / kMostSpans + 1});
}

std::vector<FrameRange> spans_of(FrameRange range, int64_t most_frames) {
  const int64_t frames = range.last - range.first + 1;
  const int64_t count = (frames - 1) / most_frames + 1;
  std::vector<FrameRange> spans(count);
  for (int64_t index = 0; index < count; ++index) {
    spans[index] = {range.first + frames * index / count,
                    range.first + frames * (index + 1) / count - 1};
  }
  return spans;
}

}  // namespace

Itinerary::Itinerary(const Job& job) {
  std::set<ProofSite> sites;
  for (int64_t frame = job.range().first; frame <= job.range().last; ++frame) {
    uint64_t samples = 0;
    for (const View& view : job.timeline().at(frame).views) {
      ++views;
      samples += uint64_t{1} * view.size.width * view.size.height * view.samples;
      sites.insert({view.size.width, view.size.height, view.samples});
    }
    samples_a_frame = std::max(samples_a_frame, samples);
  }
  viewports.assign(sites.begin(), sites.end());
}

std::vector<SweepBatch> plan_batches(const Job& job, const Itinerary& itinerary,
                                     std::span<const SweepEntry> entries, const TaskSizes& sizes) {
  constexpr uint64_t kBatchBytes = uint64_t{1} << 30;
  const int64_t most_frames = sizes.frames > 0 ? sizes.frames : frames_a_span(job, itinerary);
  const uint64_t recipe_bytes = uint64_t{128} * Items(job.scene()).count();

  // Alike recipes go together: by whether they share, whether they can be split, and their images.
  using Kind = std::pair<bool, bool>;
  std::map<Kind, std::map<std::vector<std::string>, std::vector<size_t>>> kinds;
  for (size_t index = 0; index < entries.size(); ++index) {
    const Recipe& recipe = entries[index].point.recipe;
    const bool shares = job.options().backend == BackendKind::cpu && is_plain_schedule(recipe);
    kinds[{shares, keeps_no_history(recipe)}][image_settings(recipe)].push_back(index);
  }

  std::vector<SweepBatch> batches;
  for (const auto& [kind, families] : kinds) {
    const auto [shares, splits] = kind;
    const SweepBatch empty{
        .shares_passes = shares,
        .needs_history = !splits,
        .spans = splits ? spans_of(job.range(), most_frames) : std::vector{job.range()}};
    // What cannot be split by frames is kept small, so that an interruption loses little.
    const size_t most_recipes = sizes.recipes > 0 ? sizes.recipes : (splits ? 256 : 16);
    uint64_t bytes = kBatchBytes;
    for (const auto& [settings, family] : families) {
      // Two depth images and their pyramids, and one more image for each frame of latency.
      const int images = 5 + entries[family.front()].point.recipe.schedule.latency;
      for (const size_t index : family) {
        const bool is_full = bytes >= kBatchBytes || batches.back().entries.size() == most_recipes;
        if (is_full) {
          batches.push_back(empty);
          bytes = 0;
        }
        const bool adds_images = is_full || !shares || index == family.front();
        bytes += recipe_bytes + (adds_images ? 4 * itinerary.samples_a_frame * images : 0);
        batches.back().entries.push_back(index);
      }
    }
  }
  return batches;
}

}  // namespace cull
