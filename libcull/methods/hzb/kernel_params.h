// From a recipe and a view to what the kernels take.
#pragma once

#include "libcull/kernels/test_params.h"
#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/view.h"

namespace cull {

/// For a depth image drawn in `view`. The frame moves a jittered cover.
kernels::PyramidParams pyramid_params(const Recipe& recipe, const View& view, int64_t frame = 0);

/// As textures of the recipe's format would hold it.
uint64_t pyramid_bytes(const kernels::PyramidParams& params);

/// The frustum test and the recipe's drop rules alone.
kernels::TestParams frustum_params(const Recipe& recipe, const View& view);

/// The frustum of `view`, then occlusion in a pyramid that is looked up through `lookup_view`.
kernels::TestParams occlusion_params(const Recipe& recipe, const View& view,
                                     const View& lookup_view,
                                     const kernels::PyramidParams& pyramid);

kernels::Optics optics_of(const View& view);

}  // namespace cull
