// What a schedule records. Handles name storage that a backend owns; it is made on first use and
// keeps its contents between frames.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "libcull/backend/draw_style.h"
#include "libcull/backend/item_set.h"
#include "libcull/kernels/test_params.h"
#include "raster/rasterizer.h"

namespace cull {

enum class DepthHandle : int {};
enum class PyramidHandle : int {};
/// Verdicts. Where a pass takes one as a set of items, it means those drawn.
enum class SetHandle : int {};

/// How a GPU divides up the building of a pyramid. All give the same texels.
enum class Build : uint8_t { level_a_pass, four_levels_a_pass, one_dispatch };

enum class Output : uint8_t {
  bits,
  list,      ///< Also the ids of the drawn items, compacted in any order.
  indirect,  ///< Also a VkDrawIndirectCommand for each, with the id as its first instance.
};

constexpr int words_per_entry(Output output) {
  return output == Output::bits ? 0 : (output == Output::list ? 1 : 4);
}

struct DrawPass {
  SetHandle items;
  std::optional<SetHandle> except;
  DepthHandle depth;
  raster::Load load;
  DrawStyle style;
  raster::Ids ids = raster::Ids::kept;
  bool is_counted = true;  ///< Whether it is the recipe's own work.
};

/// The pyramid may use the depth as its first level, so it lasts until that is next written.
struct ReducePass {
  DepthHandle depth;
  PyramidHandle pyramid;
  kernels::PyramidParams params;
  Build build = Build::one_dispatch;
};

/// Items left out by `only` or `except` come out as outside.
struct TestPass {
  kernels::TestParams params;
  std::optional<PyramidHandle> pyramid;  ///< Needed if the params test occlusion.
  std::optional<SetHandle> only;
  std::optional<SetHandle> except;
  SetHandle verdicts;
  Output output = Output::bits;
};

/// Items chosen on the host.
struct WriteSetPass {
  ItemSet items;
  SetHandle set;
};

/// Depth made on the host.
struct WriteDepthPass {
  std::shared_ptr<const raster::Target> image;
  DepthHandle depth;
};

using Pass = std::variant<DrawPass, ReducePass, TestPass, WriteSetPass, WriteDepthPass>;

}  // namespace cull
