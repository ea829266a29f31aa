// The settings of the pyramid. Other methods share some of them.
#include "libcull/methods/recipe/declare_setting.h"

namespace cull {

std::vector<Setting> hzb_settings() {
  using namespace declare;
  using namespace kernels;
  // clang-format off
  return {
    choice(CULL_SETTING(depth.encoding), {{"reverse", kEncodingReverse}, {"standard", kEncodingStandard},
           {"linear", kEncodingLinear}, {"radial", kEncodingRadial}},
           "What the pyramid stores: 1 at the near plane, 0 at the near plane, distance along the "
           "view axis, or distance from the eye."),

    choice(CULL_SETTING(pyramid.base), {{"native", BaseSize::native},
           {"power-of-two", BaseSize::power_of_two}, {"fixed", BaseSize::fixed}},
           "The size of level 0: the viewport's, stretched to the power of two at or below it, or "
           "stretched to `width` by `height` where it is larger than that."),
    integer(CULL_SETTING(pyramid.shift), 0, 4, "Halves the size of level 0 this many times."),
    integer(CULL_SETTING(pyramid.pad), 1, 256, "Pads a native viewport to a multiple of this many pixels."),
    integer(CULL_SETTING(pyramid.width), 64, 8192, "The most texels across a fixed base."),
    integer(CULL_SETTING(pyramid.height), 64, 8192, "The most texels down a fixed base."),
    choice(CULL_SETTING(pyramid.cover), {{"exact", kCoverExact}, {"tap", kCoverTap}, {"point", kCoverPoint}},
           "The pixels behind a texel of level 0: all that it overlaps, the 2x2 at its centre, or "
           "one, as in a low-resolution render."),
    flag(CULL_SETTING(pyramid.jitter), "Moves a `point` cover about within its texel from frame to frame."),
    flag(CULL_SETTING(pyramid.first_sample_only), "Reads only the first MSAA sample."),
    choice(CULL_SETTING(pyramid.odd_edge), {{"round-up", OddEdge::round_up}, {"drop", OddEdge::drop},
           {"fold", OddEdge::fold}, {"three-wide", OddEdge::three_wide}},
           "At an odd size: round the size up, lose the last row or column, fold it into the last "
           "texel, or make every texel from three."),
    choice(CULL_SETTING(pyramid.reduction), {{"farthest", kReduceFarthest}, {"nearest", kReduceNearest},
           {"average", kReduceAverage}},
           "What a texel keeps. `nearest` is min and max mixed up; `average` is ordinary mips."),
    choice(CULL_SETTING(pyramid.build), {{"one-dispatch", Build::one_dispatch},
           {"level-a-pass", Build::level_a_pass}, {"four-levels-a-pass", Build::four_levels_a_pass}},
           "How the Vulkan backend makes the levels above 0. All give the same texels."),
    choice(CULL_SETTING(pyramid.storage), {{"f32", kStorageF32}, {"f16", kStorageF16},
           {"unorm16", kStorageUnorm16}}, "The texel format."),
    choice(CULL_SETTING(pyramid.rounding), {{"away", kRoundAway}, {"nearest", kRoundNearest},
           {"toward-zero", kRoundTowardZero}},
           "How 16-bit formats round; `away` is away from the camera."),

    choice(CULL_SETTING(bounds.shape), {{"oriented-box", BoundShape::oriented_box},
           {"world-box", BoundShape::world_box}, {"untransformed", BoundShape::untransformed},
           {"sphere", BoundShape::sphere}, {"rough-sphere", BoundShape::rough_sphere}},
           "`untransformed` moves the mesh's box without turning or scaling it. `rough-sphere` "
           "projects a sphere as its centre, plus and minus radius over distance."),
    number(CULL_SETTING(bounds.inflate), -1, 100, "Grows bounds by this share of their size."),
    choice(CULL_SETTING(bounds.depth), {{"nearest", kMeasureNearest}, {"centre", kMeasureCentre},
           {"centre-distance", kMeasureCentreDistance}, {"closest-point", kMeasureClosestPoint}},
           "The depth that stands for a bound: its nearest, its centre's, the distance to its "
           "centre, or the depth of its point closest to the eye."),
    flag(CULL_SETTING(bounds.unposed), "Leaves skins and morphs out of the bounds."),
    flag(CULL_SETTING(bounds.float_world),
         "Rounds world positions to floats before subtracting the eye, in bounds and in draws."),

    choice(CULL_SETTING(projection.near_plane), {{"keep", kNearKeep}, {"clamp", kNearClamp},
           {"whole-screen", kNearWholeScreen}, {"ignore", kNearIgnore}},
           "A bound that crosses the near plane is kept untested, tested at the near plane's depth, "
           "tested so over the whole screen, or divided by w regardless."),
    flag(CULL_SETTING(projection.assume_perspective),
         "Projects bounds as if the view were a centred perspective (90 degrees if orthographic)."),
    flag(CULL_SETTING(projection.flip_y), "Looks the pyramid up upside down."),
    flag(CULL_SETTING(projection.ignore_render_scale), "Looks it up as if the viewport filled its texture."),
    flag(CULL_SETTING(projection.ignore_jitter), "Projects bounds without the TAA jitter."),

    choice(CULL_SETTING(rect.kind), {{"samples", kRectSamples}, {"pixels", kRectPixels}, {"float", kRectFloat}},
           "The pixels with a sample that the bound could cover, all pixels that it touches, or its "
           "extent unrounded."),
    number(CULL_SETTING(rect.padding), -64, 64, "Grows each side by this many texels of level 0."),
    flag(CULL_SETTING(rect.square), "Grows the shorter side to match the longer."),
    choice(CULL_SETTING(rect.address), {{"shift", kAddressShift}, {"uv", kAddressUv}},
           "Finds a texel by shifting the position on level 0, or as UV times the level's size."),

    choice(CULL_SETTING(mip.rule), {{"fit", kMipFit}, {"ceil", kMipCeil}, {"floor", kMipFloor}, {"base", kMipBase}},
           "The finest level where the rectangle touches at most `fit` texels a side, log2 of its "
           "`size` rounded up or down, or level 0."),
    integer(CULL_SETTING(mip.fit), 2, 64, "Texels a side for the `fit` rule."),
    choice(CULL_SETTING(mip.size), {{"longer-side", kSizeLongerSide}, {"area", kSizeArea},
           {"inverse-area", kSizeInverseArea}},
           "The size for `ceil` and `floor`: the longer side, the root of the area, or the root of "
           "the screen's area over it."),
    integer(CULL_SETTING(mip.offset), -16, 16, "Added to the level. Negative is finer."),

    choice(CULL_SETTING(footprint.kind), {{"corners", kFootprintCorners}, {"centre", kFootprintCentre},
           {"min-corner", kFootprintMinCorner}, {"grid", kFootprintGrid}, {"whole", kFootprintWhole},
           {"quadtree", kFootprintQuadtree}, {"outline", kFootprintOutline}},
           "The texels read: at the four corners, 2x2 at the centre, 2x2 from the top left, up to "
           "`grid` a side from there, or all. `quadtree` descends from the level wherever a texel "
           "does not hide the rectangle; `outline` does so against the box's outline and front faces."),
    integer(CULL_SETTING(footprint.grid), 1, 64, "Texels a side for the `grid` footprint."),
    choice(CULL_SETTING(footprint.filter), {{"point", kFilterPoint}, {"bilinear", kFilterBilinear}},
           "`bilinear` blends four texels at each corner, or at the centre."),
    integer(CULL_SETTING(footprint.refine), 0, 16,
            "Retests what passes over its whole rectangle, on up to this many finer levels."),
    number(CULL_SETTING(footprint.refine_above), 0, kWide, "Refines only above this many pixels a side."),
    integer(CULL_SETTING(footprint.budget), 1, 16384, "An item that needs more texels than this is kept."),

    choice(CULL_SETTING(decision.tie), {{"keep", kTieKeeps}, {"cull", kTieCulls}},
           "What happens when the bound's depth equals the farthest texel."),
    number(CULL_SETTING(decision.bias), -kFar, kFar,
           "Brings the bound nearer. Any bias above 0 also allows for float rounding."),
    choice(CULL_SETTING(decision.bias_unit), {{"relative", kBiasRelative}, {"distance", kBiasDistance},
           {"stored", kBiasStored}},
           "A share of the distance, scene units, or units of the pyramid's encoding."),

    number(CULL_SETTING(bypass.aspect), 0, kWide,
           "Keeps boxes whose longest side is over this many times the next. 0 is off."),
    number(CULL_SETTING(bypass.distance), 0, kFar, "Keeps bounds nearer than this. 0 is off."),
    flag(CULL_SETTING(bypass.blended), "Keeps blended objects."),
    flag(CULL_SETTING(bypass.movers), "Keeps objects that move or are marked as movers."),
    flag(CULL_SETTING(bypass.entering), "Keeps items in their first frame in the frustum."),
    flag(CULL_SETTING(bypass.offscreen), "Keeps bounds that reach past the edge of the screen."),

    number(CULL_SETTING(drop.distance), 0, kFar, "Drops bounds wholly farther than this. 0 is off."),
    number(CULL_SETTING(drop.size), 0, kWide, "Drops bounds under this many pixels a side. 0 is off."),

    choice(CULL_SETTING(occluders.source), {{"last-visible", OccluderSource::last_visible},
           {"all", OccluderSource::all}, {"tagged", OccluderSource::tagged},
           {"largest", OccluderSource::largest}, {"proxies", OccluderSource::proxies},
           {"drawn", OccluderSource::drawn}, {"previous-frame", OccluderSource::previous_frame},
           {"reprojected", OccluderSource::reprojected}},
           "What the first pyramid shows: last frame's visible items, all in the frustum, those "
           "with the occluder role, the `count` largest on screen, the scene's proxies, what late "
           "results let this frame draw, or last frame's depth as it was or warped to this camera."),
    number(CULL_SETTING(occluders.min_size), 0, kWide, "Leaves out occluders under this many pixels a side."),
    number(CULL_SETTING(occluders.mover_size), 0, kWide,
           "Uses movers if and only if they are this many pixels a side. 0 treats them as the rest."),
    number(CULL_SETTING(occluders.always_size), 0, kWide, "Adds any item this many pixels a side. 0 is off."),
    integer(CULL_SETTING(occluders.count), 1, 1 << 24, "How many the `largest` rules take."),
    number(CULL_SETTING(occluders.bias), 0, 100, "Pushes occluders back by this share of their box's diagonal."),
    number(CULL_SETTING(occluders.slope_bias), 0, 100, "Pushes them back by this many pixels of their slope."),
    flag(CULL_SETTING(occluders.as_boxes), "Draws each occluder's box in its place."),
    flag(CULL_SETTING(occluders.fill_holes), "Draws occluders without their alpha masks."),
    flag(CULL_SETTING(occluders.include_blended), "Lets blended surfaces write depth."),
    flag(CULL_SETTING(occluders.include_backs), "Lets single-sided surfaces write depth from behind."),

    flag(CULL_SETTING(schedule.second_phase),
         "The first draws are real ones; what they leave out is tested against their depth and drawn "
         "if it passes. Without this, one test decides."),
    flag(CULL_SETTING(schedule.final_test),
         "Rebuilds the pyramid after all draws and tests everything again, for the verdict."),
    choice(CULL_SETTING(schedule.history), {{"passed", History::passed}, {"owned-a-pixel", History::owned_a_pixel}},
           "What counts as visible last frame."),
    choice(CULL_SETTING(schedule.first_frame), {{"nothing", FirstFrame::nothing},
           {"everything", FirstFrame::everything}, {"largest", FirstFrame::largest}},
           "What stands in for last frame's visible items at the start and after a cut."),
    flag(CULL_SETTING(schedule.previous_matrices), "Projects bounds into last frame's depth with its camera."),
    integer(CULL_SETTING(schedule.latency), 0, 8, "Frames until a result is read. No result means visible."),
    integer(CULL_SETTING(schedule.slots), 1, 1 << 24,
            "Late results that fit the read-back. Slots go to the items in the frustum, in order."),
    flag(CULL_SETTING(schedule.check_slots),
         "A late result counts only for the item that had its slot then; otherwise for the one now."),
    integer(CULL_SETTING(schedule.hold), 0, 1000, "Frames that an item stays drawn after it last passed."),

    choice(CULL_SETTING(output.kind), {{"bits", Output::bits}, {"list", Output::list}, {"indirect", Output::indirect}},
           "What the test writes and the verdicts are read from: visibility bits, a compacted list, "
           "or indirect draw commands."),
    integer(CULL_SETTING(output.capacity), 0, 1 << 24,
            "The most items drawn; the highest ids are lost. 0 is no limit."),
  };
  // clang-format on
}

}  // namespace cull
