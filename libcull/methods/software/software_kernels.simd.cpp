#include "libcull/methods/software/software_kernels.h"

#if CULL_LANES == 4 || CULL_LANES == 8

#include "libcull/methods/software/draw_loops.h"
#include "libcull/methods/software/sight_loops.h"
#include "libcull/methods/software/tile_loops.h"

namespace cull::CULL_TARGET {

const software::Kernels software_kernels{see_boxes, see_pieces, draw_pairs, summarize_tiles,
                                         tiles_hide};

}

#endif
