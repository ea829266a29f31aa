#include "libcull/analysis/audit/hints.h"

#include <algorithm>
#include <bit>

#include "libcull/analysis/audit/solid.h"

namespace cull::audits {
namespace {

constexpr size_t kMostProbed = 2048;
constexpr int kProbesASide = 6;
constexpr int kDepthProbesASide = 32;

/// How well conventions fit a sample of the objects, each probed at a few pixels.
struct Fit {
  int in_view = 0;
  int lost = 0;                   ///< Culled, and showing.
  int occluded = 0;               ///< Culled, in view and hidden.
  int shown = 0;                  ///< Drawn, and not hidden.
  int held = 0;                   ///< Drawn, with a surface of the depth inside the bound.
  bool is_at_near_plane = false;  ///< Whether most of the depth is, as when it is read backwards.
  std::optional<DepthEncoding> written;  ///< By the matrices, if they show it.
};

struct Probed {
  bool is_in_view = false;
  bool is_covering = false;
  bool is_before = false;
  bool is_reached = false;
  bool holds_surface = false;
};

template <class Visit>
void for_each_probe(const PixelRect& rect, int a_side, const Visit& visit) {
  const int width = rect.right - rect.left + 1;
  const int height = rect.bottom - rect.top + 1;
  const int columns = std::min(width, a_side);
  const int rows = std::min(height, a_side);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      visit(rect.left + (2 * column + 1) * width / (2 * columns),
            rect.top + (2 * row + 1) * height / (2 * rows));
    }
  }
}

Probed probe(const DepthReading& depth, const CapturedObjects& objects, size_t object) {
  const PixelRect rect = footprint_of(depth.camera(), objects, object).rect;
  if (rect.empty()) return {};
  const Solid solid(depth.camera(), objects, object);
  Probed probed{.is_in_view = true};
  for_each_probe(rect, kProbesASide, [&](int x, int y) {
    const Stretch stretch = solid.along(depth.position(x, y, 0));
    if (stretch.empty()) return;
    probed.is_covering = true;
    if (stretch.entry > depth.most_distance(x, y, 0)) return;
    const double least = depth.least_distance(x, y, 0);
    probed.is_reached = true;
    probed.is_before |= stretch.entry < least;
    probed.holds_surface |= stretch.exit >= least;
  });
  return probed;
}

/// Whether the drawn bounds account for the surfaces of the depth, on a grid of pixels.
struct Cover {
  int64_t bare = 0;  ///< Surfaces inside no drawn bound.
  int holders = 0;   ///< Drawn bounds with a surface inside.
};

Cover cover_of(const DepthReading& depth, const CapturedObjects& objects,
               std::span<const size_t> sample) {
  struct Surface {
    int x = 0;
    int y = 0;
    bool is_bare = true;
  };
  std::vector<Surface> surfaces;
  const Size size = depth.camera().size();
  for_each_probe({0, 0, size.width - 1, size.height - 1}, kDepthProbesASide, [&](int x, int y) {
    if (std::isfinite(depth.distance(x, y, 0))) surfaces.push_back({x, y});
  });
  Cover cover;
  for (const size_t object : sample) {
    if (!objects.bounds[object].is_drawn) continue;
    const PixelRect rect = footprint_of(depth.camera(), objects, object).rect;
    const Solid solid(depth.camera(), objects, object);
    bool holds = false;
    for (auto& [x, y, is_bare] : surfaces) {
      if (rect.within({x, y, x, y}).empty()) continue;
      const Stretch stretch = solid.along(depth.position(x, y, 0));
      if (stretch.empty() || stretch.entry > depth.most_distance(x, y, 0) ||
          stretch.exit < depth.least_distance(x, y, 0)) {
        continue;
      }
      holds = true;
      is_bare = false;
    }
    cover.holders += holds ? 1 : 0;
  }
  cover.bare = std::ranges::count(surfaces, true, &Surface::is_bare);
  return cover;
}

/// Evenly through the drawn, and through the culled.
std::vector<size_t> sample_of(const std::vector<CapturedBound>& bounds) {
  const size_t drawn = std::ranges::count(bounds, true, &CapturedBound::is_drawn);
  const std::array<size_t, 2> steps{(bounds.size() - drawn) / kMostProbed + 1,
                                    drawn / kMostProbed + 1};
  std::array<size_t, 2> waits{};
  std::vector<size_t> sample;
  for (size_t object = 0; object < bounds.size(); ++object) {
    const size_t kind = bounds[object].is_drawn ? 1 : 0;
    if (waits[kind]-- > 0) continue;
    waits[kind] = steps[kind] - 1;
    sample.push_back(object);
  }
  return sample;
}

/// None if the conventions make no camera, or cannot hold the depth's values.
std::optional<Fit> fit_of(const Capture& capture, const Conventions& conventions,
                          std::span<const size_t> sample, double tolerance) {
  std::optional<DepthReading> depth;
  try {
    depth.emplace(capture, conventions, tolerance);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const CapturedCamera& camera = depth->camera();
  int near_votes = 0;
  bool is_out_of_range = false;
  for_each_probe({0, 0, camera.size().width - 1, camera.size().height - 1}, 32, [&](int x, int y) {
    const double distance = depth->distance(x, y, 0);
    if (std::isfinite(distance)) near_votes += distance < 2 * camera.least_near() ? 1 : -1;
    is_out_of_range |= !(depth->value(x, y, 0) >= 0 && depth->value(x, y, 0) <= 1);
  });
  if (is_out_of_range && conventions.depth.encoding != DepthEncoding::linear) return std::nullopt;

  Fit fit{.is_at_near_plane = near_votes > 0};
  if (!camera.is_orthographic()) {
    fit.written = camera.is_reversed() ? DepthEncoding::reverse : DepthEncoding::standard;
  }
  for (const size_t object : sample) {
    const Probed probed = probe(*depth, capture.objects, object);
    const bool is_drawn = capture.objects.bounds[object].is_drawn;
    fit.in_view += probed.is_in_view ? 1 : 0;
    fit.lost += !is_drawn && probed.is_before ? 1 : 0;
    fit.occluded += !is_drawn && probed.is_covering && !probed.is_before ? 1 : 0;
    fit.shown += is_drawn && probed.is_reached ? 1 : 0;
    fit.held += is_drawn && probed.holds_surface ? 1 : 0;
  }
  return fit;
}

/// Hiding everything explains all culls, and hiding nothing explains all draws, so a convention
/// must gain on one side without giving up the other.
bool is_far_better(const Fit& other, const Fit& stated) {
  if (4 * other.held < 3 * stated.held) return false;
  const int gain = stated.lost - other.lost + std::max(other.shown - stated.shown, 0);
  const bool explains_culls = stated.lost > 0 && 5 * other.lost <= stated.lost && gain >= 2 &&
                              other.shown > stated.shown / 3;
  const bool explains_draws =
      other.lost <= stated.lost + other.occluded / 20 && other.shown >= 2 * stated.shown + 3 &&
      (other.held >= 4 * stated.held + 3 || (other.shown > 4 * stated.shown && other.occluded > 0));
  return explains_culls || explains_draws;
}

struct Candidate {
  Hint hint;
  Conventions conventions;
};

/// The likeliest slips first, starting with a flipped Y.
std::vector<Candidate> candidates_for(const Conventions& stated) {
  std::vector<Candidate> candidates;
  const auto add = [&](std::string code, std::string text) -> Conventions& {
    return candidates.emplace_back(Candidate{{std::move(code), std::move(text)}, stated})
        .conventions;
  };
  add("flipped-y",
      fmt::format("a flipped Y (origin = \"{}-left\", or clip_y = \"{}\")",
                  stated.starts_at_bottom ? "top" : "bottom", stated.clip_y_down ? "up" : "down"))
      .starts_at_bottom = !stated.starts_at_bottom;
  Conventions& transposed = add("transposed", "a transposed matrix (its inner lists must be rows)");
  transposed.projection.transposeInPlace();
  if (transposed.view) {
    transposed.view->transposeInPlace();
    add("transposed", "a transposed view matrix").view->transposeInPlace();
    add("transposed", "a transposed projection matrix").projection.transposeInPlace();
  }
  for (size_t index = 0; index < kEncodingNames.size(); ++index) {
    const auto encoding = static_cast<DepthEncoding>(index);
    if (encoding == stated.depth.encoding) continue;
    add("encoding", fmt::format("encoding = \"{}\"", name_of(encoding))).depth = {encoding};
  }
  const int least = stated.clip_z_min == 0 ? -1 : 0;
  add("clip-z", fmt::format("clip_z_min = {}", least)).clip_z_min = least;
  return candidates;
}

/// Indoors a flipped depth hides the same rooms, so the verdicts fit either way. But its floor and
/// walls no longer lie in the bounds that drew them.
std::optional<Hint> flip_by_cover(const Capture& capture, std::span<const size_t> sample,
                                  double tolerance) {
  constexpr int kFewestToTell = 64;
  const auto cover_under = [&](const Conventions& conventions) {
    return cover_of(DepthReading(capture, conventions, tolerance), capture.objects, sample);
  };
  const Cover stated = cover_under(capture.conventions);
  if (stated.bare < kFewestToTell) return std::nullopt;
  Candidate flip = candidates_for(capture.conventions).front();
  const Cover other = cover_under(flip.conventions);
  if (10 * other.bare > stated.bare || other.holders <= stated.holders) return std::nullopt;
  flip.hint.text += fmt::format(
      " would explain the data far better. Of the pixels probed, {} would lie in no drawn bound "
      "instead of {}",
      other.bare, stated.bare);
  return flip.hint;
}

}  // namespace

std::optional<Hint> convention_hint(const Capture& capture, double tolerance) {
  const std::vector<size_t> sample = sample_of(capture.objects.bounds);
  const std::optional<Fit> stated = fit_of(capture, capture.conventions, sample, tolerance);
  std::optional<Hint> best;
  int best_score = -1;
  for (const Candidate& candidate : candidates_for(capture.conventions)) {
    const std::optional<Fit> fit = fit_of(capture, candidate.conventions, sample, tolerance);
    if (!fit) continue;
    const int score = fit->shown + fit->held + fit->occluded;
    const bool is_blind = !stated || stated->in_view == 0;
    const bool leaves_near_plane = stated && stated->is_at_near_plane && !fit->is_at_near_plane &&
                                   candidate.hint.code == "encoding" && fit->held >= stated->held &&
                                   fit->written == candidate.conventions.depth.encoding;
    const bool is_better =
        leaves_near_plane || (is_blind ? score > 0 : is_far_better(*fit, *stated));
    if (!is_better || score <= best_score) continue;
    best_score = score;
    best = candidate.hint;
    best->text += " would explain the data far better";
    if (!stated) continue;
    best->text += fmt::format(
        ". Of the bounds probed, {} culled ones would show instead of {}, and {} drawn ones "
        "instead of {}",
        fit->lost, stated->lost, fit->shown, stated->shown);
  }
  return best || !stated ? best : flip_by_cover(capture, sample, tolerance);
}

std::optional<Hint> mapping_hint(const Capture& capture, const DepthReading& depth,
                                 size_t near_texels, double tolerance) {
  constexpr size_t kFewestToTell = 16;
  if (near_texels < kFewestToTell) return std::nullopt;
  const CapturedPyramid& pyramid = capture.pyramid;
  const int pixels =
      pyramid.covers_texture ? capture.samples.front().width : capture.viewport().width;
  int fitting_shift = 0;
  while (pixels >> fitting_shift > pyramid.levels.front().width) ++fitting_shift;
  for (const std::optional<int> shift : {std::optional<int>(), std::optional(fitting_shift)}) {
    if (shift == pyramid.first_shift) continue;
    size_t count = near_texels;
    try {
      count = find_near_texels(capture, depth, shift, tolerance).size();
    } catch (const InputError&) {
      continue;
    }
    if (10 * count > near_texels) continue;
    return Hint{
        "mapping",
        fmt::format("{} would explain the pyramid far better, with {} texels too near "
                    "instead of {}. If the shader does look up as stated, that is the fault",
                    shift ? fmt::format("mapping = \"shift\" with first_shift = {}", *shift)
                          : "mapping = \"stretch\"",
                    count, near_texels)};
  }
  return std::nullopt;
}

}  // namespace cull::audits
