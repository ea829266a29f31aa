#include "libcull/methods/software/software_kernels.h"

#if CULL_LANES >= 4

#include "libcull/methods/software/draw_loops.h"
#include "libcull/methods/software/sight_loops.h"
#include "libcull/methods/software/tile_loops.h"

namespace cull::CULL_TARGET {

const software::TileKernels tile_kernels{draw_pairs, summarize_tiles, tiles_hide};

#if CULL_LANES <= 8
const software::SightKernels sight_kernels{see_boxes, see_pieces};
#endif

}  // namespace cull::CULL_TARGET

#endif
