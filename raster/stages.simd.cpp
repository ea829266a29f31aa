#include "raster/stages.h"

#include "raster/fill_loops.h"
#include "raster/setup_loops.h"

namespace cull::CULL_TARGET {

const raster::Stages raster_stages{transform_batch, project_batch, set_up_batch, fill_tile,
                                   scan_tile};

}
