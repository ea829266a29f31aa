#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "libcull/backend/passes.h"
#include "libcull/kernels/test_params.h"
#include "libcull/methods/query_settings.h"
#include "libcull/methods/recipe/cell_settings.h"

namespace cull {

class Backend;
class Culler;
struct ShaderRecipe;

/// Makes a culler for one view. The backend outlives it.
using CullerFactory = std::function<std::unique_ptr<Culler>(Backend&)>;

enum class Method : uint8_t { hzb, frustum, queries, rays, software, portals, pvs, external };
enum class BaseSize : uint8_t { native, power_of_two, fixed };
enum class OddEdge : uint8_t { round_up, drop, fold, three_wide };
enum class BoundShape : uint8_t { oriented_box, world_box, untransformed, sphere, rough_sphere };
enum class OccluderSource : uint8_t {
  last_visible,
  all,
  tagged,
  largest,
  proxies,
  drawn,
  previous_frame,
  reprojected,
};
enum class History : uint8_t { passed, owned_a_pixel };
enum class FirstFrame : uint8_t { nothing, everything, largest };

/// A culling method with all its settings; the files *_settings.cpp say what each means. The
/// defaults are `two-phase`. Plain ints hold the kernels' constants.
struct Recipe {
  std::string name = "two-phase";
  std::string description;
  Method method = Method::hzb;
  /// The methods that run first, in order. Each sees only what those before it left.
  std::vector<Method> after;
  CullerFactory external;  ///< The user's own culler, where the method is `external`.
  /// The user's shaders, if any replace passes of the HZB schedule.
  std::shared_ptr<const ShaderRecipe> shader;

  struct {
    int encoding = kernels::kEncodingReverse;
  } depth;

  struct {
    BaseSize base = BaseSize::native;
    int shift = 0;
    int pad = 1;
    int width = 512;
    int height = 256;
    int cover = kernels::kCoverExact;
    bool jitter = false;
    bool first_sample_only = false;
    OddEdge odd_edge = OddEdge::round_up;
    int reduction = kernels::kReduceFarthest;
    Build build = Build::one_dispatch;
    int storage = kernels::kStorageF32;
    int rounding = kernels::kRoundAway;
  } pyramid;

  struct {
    BoundShape shape = BoundShape::oriented_box;
    double inflate = 0;
    int depth = kernels::kMeasureNearest;
    bool unposed = false;
    bool float_world = false;
  } bounds;

  struct {
    int near_plane = kernels::kNearKeep;
    bool assume_perspective = false;
    bool flip_y = false;
    bool ignore_render_scale = false;
    bool ignore_jitter = false;
  } projection;

  struct {
    int kind = kernels::kRectSamples;
    double padding = 0;
    bool square = false;
    int address = kernels::kAddressShift;
  } rect;

  struct {
    int rule = kernels::kMipFit;
    int fit = 2;
    int size = kernels::kSizeLongerSide;
    int offset = 0;
  } mip;

  struct {
    int kind = kernels::kFootprintCorners;
    int grid = 4;
    int filter = kernels::kFilterPoint;
    int refine = 0;
    double refine_above = 0;
    int budget = 4096;
  } footprint;

  struct {
    int tie = kernels::kTieKeeps;
    double bias = 1e-4;
    int bias_unit = kernels::kBiasRelative;
  } decision;

  struct {
    double aspect = 0;
    double distance = 0;
    bool blended = false;
    bool movers = false;
    bool entering = false;
    bool offscreen = false;
  } bypass;

  struct {
    double distance = 0;
    double size = 0;
  } drop;

  struct {
    OccluderSource source = OccluderSource::last_visible;
    double min_size = 0;
    double mover_size = 0;
    double always_size = 0;
    int count = 512;
    double bias = 0;
    double slope_bias = 0;
    bool as_boxes = false;
    bool fill_holes = false;
    bool include_blended = false;
    bool include_backs = false;
  } occluders;

  struct {
    bool second_phase = true;
    bool final_test = true;
    History history = History::passed;
    FirstFrame first_frame = FirstFrame::nothing;
    bool previous_matrices = false;
    int latency = 0;
    int slots = 65536;
    bool check_slots = true;
    int hold = 0;
  } schedule;

  struct {
    Output kind = Output::bits;
    int capacity = 0;
  } output;

  QuerySettings queries;
  RaySettings rays;
  SoftwareSettings software;
  PortalSettings portals;
  PvsSettings pvs;
};

/// Whether the first pyramid of a frame comes from the frame before.
inline bool uses_old_depth(const Recipe& recipe) {
  return recipe.occluders.source == OccluderSource::previous_frame ||
         recipe.occluders.source == OccluderSource::reprojected;
}

}  // namespace cull
