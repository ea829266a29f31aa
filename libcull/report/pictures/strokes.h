// The lines of a culler's own account: rays, boxes, a route through portals.
#pragma once

#include <span>
#include <vector>

#include "libcull/methods/account.h"
#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/viewfinder.h"
#include "libcull/scene/timeline_options.h"

namespace cull::pictures {

/// Over an image of the view through the finder.
void draw_strokes(std::span<const Story::Stroke> strokes, const View& view,
                  const Viewfinder& finder, Image& image);

/// A captioned map of the eye, the item and the strokes, with the scene cut off above the eye.
Image strokes_from_above(std::span<const Story::Stroke> strokes, const FrameView& frame,
                         uint32_t item, UpAxis up);

std::vector<Key> legend_of(std::span<const Story::Stroke> strokes);

}  // namespace cull::pictures
