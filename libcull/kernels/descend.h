// Walks the pyramid as a quadtree under a rectangle, entering only texels that do not hide the
// item.
#ifndef CULL_KERNELS_DESCEND_H
#define CULL_KERNELS_DESCEND_H

#include "libcull/kernels/outline.h"
#include "libcull/kernels/sample.h"

KERNEL_BEGIN

/// Where the samples lie that a texel shares with the item, grown by the margin.
struct Cell {
  Float middle;
  Float reach;
};

KERNEL Cell cell_of(IN(LookupAxis) axis, IN(Span) pixels, Int texel, Int shift, Float margin) {
  precise Float low = to_float(max(texel << shift, pixels.first)) + axis.first_sample;
  precise Float high = to_float(min(((texel + 1) << shift) - 1, pixels.last)) + axis.last_sample;
  precise Cell cell = {(low + high) * 0.5f, (high - low) * 0.5f + (margin + axis.padding)};
  return cell;
}

struct Descent {
  Mask is_occluded;
  Int texels;
};

/// Depth first and with no stack: a texel's position tells which sibling comes next. It ends at the
/// first texel of level 0 that shows the item, or when the budget is spent, which keeps it too.
KERNEL Descent descend(IN(TestParams) p, IN(Pyramid) pyramid, IN(Bound) view, Float slack,
                       Float margin, IN(Span) columns, IN(Span) rows, Int top_level, Int nearness,
                       Mask wanted) {
  bool has_outline = p.lookup.footprint == kFootprintOutline;
  Outline outline;
  if (has_outline) outline = outline_of(p, view, slack);

  Descent descent = {every_lane(false), splat(0)};
  Int level = top_level;
  Int x = columns.first >> (level + p.lookup.base_shift);
  Int y = rows.first >> (level + p.lookup.base_shift);
  Mask is_returning = every_lane(false);
  for (Mask busy = wanted; any_lane(busy);) {
    Int shift = level + p.lookup.base_shift;
    Mask reads = busy && !is_returning;
    Int texel = pyramid_texel(pyramid, level, x, y, reads);
    descent.texels = select(reads, descent.texels + 1, descent.texels);
    Mask is_open = reads && !is_behind(p.lookup, nearness, texel);
    if (has_outline && any_lane(is_open)) {
      Cell cell_x = cell_of(p.lookup.x, columns, x, shift, margin);
      Cell cell_y = cell_of(p.lookup.y, rows, y, shift, margin);
      Point middle = {cell_x.middle, cell_y.middle, from_bits(texel)};
      is_open = is_open && !is_fenced_off(outline, middle, cell_x.reach, cell_y.reach);
    }

    Mask at_top = level == top_level;
    Mask goes_right = !is_open && (at_top || (x & 1) == 0) && x < (columns.last >> shift);
    Mask goes_down =
        !is_open && !goes_right && (at_top || (y & 1) == 0) && y < (rows.last >> shift);
    is_returning = !is_open && !goes_right && !goes_down;
    Mask is_finished = busy && is_returning && at_top;
    descent.is_occluded = descent.is_occluded || is_finished;
    busy = busy && !is_finished && !(is_open && level == 0) &&
           (is_returning || descent.texels < p.lookup.budget);

    Int row_start = max(select(at_top, 0, x & ~1), columns.first >> shift);
    x = select(goes_right, x + 1, select(goes_down, row_start, x));
    y = select(goes_down, y + 1, y);
    Mask enters = busy && is_open;
    Mask leaves = busy && is_returning;
    level = select(enters, level - 1, select(leaves, level + 1, level));
    shift = level + p.lookup.base_shift;
    x = select(enters, max(2 * x, columns.first >> shift), select(leaves, x >> 1, x));
    y = select(enters, max(2 * y, rows.first >> shift), select(leaves, y >> 1, y));
  }
  return descent;
}

KERNEL_END

#endif
