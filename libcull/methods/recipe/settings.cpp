// The declaration of every setting.
#include <type_traits>

#include "libcull/methods/recipe/setting.h"

namespace cull {
namespace {

struct Field {
  std::string_view key;
  double (*get)(const Recipe&);
  void (*put)(Recipe&, double);
};

template <class Value>
void assign_number(Value& field, double value) {
  using Plain = std::conditional_t<std::is_enum_v<Value>, int, Value>;
  field = static_cast<Value>(static_cast<Plain>(value));
}

// A setting's key is the name of its member.
#define FIELD(member)                                                               \
  Field {                                                                           \
#member, [](const Recipe& recipe) { return static_cast<double>(recipe.member); }, \
        [](Recipe& recipe, double value) { assign_number(recipe.member, value); } \
  }

Setting flag(const Field& field, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::flag, help, {{"false", 0}, {"true", 1}}};
}

Setting integer(const Field& field, int least, int most, std::string_view help) {
  return {field.key, field.get, field.put,   Setting::Kind::integer,
          help,      {},        1.0 * least, 1.0 * most};
}

Setting number(const Field& field, double least, double most, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::number, help, {}, least, most};
}

Setting choice(const Field& field, std::vector<Setting::Choice> choices, std::string_view help) {
  return {field.key, field.get, field.put, Setting::Kind::choice, help, std::move(choices)};
}

std::vector<Setting> declare_settings() {
  using namespace kernels;
  constexpr double kFar = 1e15;
  constexpr double kWide = 1e5;
  // clang-format off
  return {
    choice(FIELD(method), {{"hzb", Method::hzb}, {"frustum", Method::frustum}},
           "`frustum` tests no occlusion; only the `bounds`, `drop` and `output` settings apply."),

    choice(FIELD(depth.encoding), {{"reverse", kEncodingReverse}, {"standard", kEncodingStandard},
           {"linear", kEncodingLinear}, {"radial", kEncodingRadial}},
           "What the pyramid stores: 1 at the near plane, 0 at the near plane, distance along the "
           "view axis, or distance from the eye."),

    choice(FIELD(pyramid.base), {{"native", BaseSize::native},
           {"power-of-two", BaseSize::power_of_two}, {"fixed", BaseSize::fixed}},
           "The size of level 0: the viewport's, stretched to the power of two at or below it, or "
           "stretched to `width` by `height` where it is larger than that."),
    integer(FIELD(pyramid.shift), 0, 4, "Halves the size of level 0 this many times."),
    integer(FIELD(pyramid.pad), 1, 256, "Pads a native viewport to a multiple of this many pixels."),
    integer(FIELD(pyramid.width), 64, 8192, "The most texels across a fixed base."),
    integer(FIELD(pyramid.height), 64, 8192, "The most texels down a fixed base."),
    choice(FIELD(pyramid.cover), {{"exact", kCoverExact}, {"tap", kCoverTap}, {"point", kCoverPoint}},
           "The pixels behind a texel of level 0: all that it overlaps, the 2x2 at its centre, or "
           "one, as in a low-resolution render."),
    flag(FIELD(pyramid.jitter), "Moves a `point` cover about within its texel from frame to frame."),
    flag(FIELD(pyramid.first_sample_only), "Reads only the first MSAA sample."),
    choice(FIELD(pyramid.odd_edge), {{"round-up", OddEdge::round_up}, {"drop", OddEdge::drop},
           {"fold", OddEdge::fold}, {"three-wide", OddEdge::three_wide}},
           "At an odd size: round the size up, lose the last row or column, fold it into the last "
           "texel, or make every texel from three."),
    choice(FIELD(pyramid.reduction), {{"farthest", kReduceFarthest}, {"nearest", kReduceNearest},
           {"average", kReduceAverage}},
           "What a texel keeps. `nearest` is min and max mixed up; `average` is ordinary mips."),
    choice(FIELD(pyramid.build), {{"one-dispatch", Build::one_dispatch},
           {"level-a-pass", Build::level_a_pass}, {"four-levels-a-pass", Build::four_levels_a_pass}},
           "How the Vulkan backend makes the levels above 0. All give the same texels."),
    choice(FIELD(pyramid.storage), {{"f32", kStorageF32}, {"f16", kStorageF16},
           {"unorm16", kStorageUnorm16}}, "The texel format."),
    choice(FIELD(pyramid.rounding), {{"away", kRoundAway}, {"nearest", kRoundNearest},
           {"toward-zero", kRoundTowardZero}},
           "How 16-bit formats round; `away` is away from the camera."),

    choice(FIELD(bounds.shape), {{"oriented-box", BoundShape::oriented_box},
           {"world-box", BoundShape::world_box}, {"untransformed", BoundShape::untransformed},
           {"sphere", BoundShape::sphere}, {"rough-sphere", BoundShape::rough_sphere}},
           "`untransformed` moves the mesh's box without turning or scaling it. `rough-sphere` "
           "projects a sphere as its centre, plus and minus radius over distance."),
    number(FIELD(bounds.inflate), -1, 100, "Grows bounds by this share of their size."),
    choice(FIELD(bounds.depth), {{"nearest", kMeasureNearest}, {"centre", kMeasureCentre},
           {"centre-distance", kMeasureCentreDistance}, {"closest-point", kMeasureClosestPoint}},
           "The depth that stands for a bound: its nearest, its centre's, the distance to its "
           "centre, or the depth of its point closest to the eye."),
    flag(FIELD(bounds.unposed), "Leaves skins and morphs out of the bounds."),
    flag(FIELD(bounds.float_world),
         "Rounds world positions to floats before subtracting the eye, in bounds and in draws."),

    choice(FIELD(projection.near_plane), {{"keep", kNearKeep}, {"clamp", kNearClamp},
           {"whole-screen", kNearWholeScreen}, {"ignore", kNearIgnore}},
           "A bound that crosses the near plane is kept untested, tested at the near plane's depth, "
           "tested so over the whole screen, or divided by w regardless."),
    flag(FIELD(projection.assume_perspective),
         "Projects bounds as if the view were a centred perspective (90 degrees if orthographic)."),
    flag(FIELD(projection.flip_y), "Looks the pyramid up upside down."),
    flag(FIELD(projection.ignore_render_scale), "Looks it up as if the viewport filled its texture."),
    flag(FIELD(projection.ignore_jitter), "Projects bounds without the TAA jitter."),

    choice(FIELD(rect.kind), {{"samples", kRectSamples}, {"pixels", kRectPixels}, {"float", kRectFloat}},
           "The pixels with a sample that the bound could cover, all pixels that it touches, or its "
           "extent unrounded."),
    number(FIELD(rect.padding), -64, 64, "Grows each side by this many texels of level 0."),
    flag(FIELD(rect.square), "Grows the shorter side to match the longer."),
    choice(FIELD(rect.address), {{"shift", kAddressShift}, {"uv", kAddressUv}},
           "Finds a texel by shifting the position on level 0, or as UV times the level's size."),

    choice(FIELD(mip.rule), {{"fit", kMipFit}, {"ceil", kMipCeil}, {"floor", kMipFloor}, {"base", kMipBase}},
           "The finest level where the rectangle touches at most `fit` texels a side, log2 of its "
           "`size` rounded up or down, or level 0."),
    integer(FIELD(mip.fit), 2, 64, "Texels a side for the `fit` rule."),
    choice(FIELD(mip.size), {{"longer-side", kSizeLongerSide}, {"area", kSizeArea},
           {"inverse-area", kSizeInverseArea}},
           "The size for `ceil` and `floor`: the longer side, the root of the area, or the root of "
           "the screen's area over it."),
    integer(FIELD(mip.offset), -16, 16, "Added to the level. Negative is finer."),

    choice(FIELD(footprint.kind), {{"corners", kFootprintCorners}, {"centre", kFootprintCentre},
           {"min-corner", kFootprintMinCorner}, {"grid", kFootprintGrid}, {"whole", kFootprintWhole},
           {"quadtree", kFootprintQuadtree}, {"outline", kFootprintOutline}},
           "The texels read: at the four corners, 2x2 at the centre, 2x2 from the top left, up to "
           "`grid` a side from there, or all. `quadtree` descends from the level wherever a texel "
           "does not hide the rectangle; `outline` does so against the box's outline and front faces."),
    integer(FIELD(footprint.grid), 1, 64, "Texels a side for the `grid` footprint."),
    choice(FIELD(footprint.filter), {{"point", kFilterPoint}, {"bilinear", kFilterBilinear}},
           "`bilinear` blends four texels at each corner, or at the centre."),
    integer(FIELD(footprint.refine), 0, 16,
            "Retests what passes over its whole rectangle, on up to this many finer levels."),
    number(FIELD(footprint.refine_above), 0, kWide, "Refines only above this many pixels a side."),
    integer(FIELD(footprint.budget), 1, 16384, "An item that needs more texels than this is kept."),

    choice(FIELD(decision.tie), {{"keep", kTieKeeps}, {"cull", kTieCulls}},
           "What happens when the bound's depth equals the farthest texel."),
    number(FIELD(decision.bias), -kFar, kFar,
           "Brings the bound nearer. Any bias above 0 also allows for float rounding."),
    choice(FIELD(decision.bias_unit), {{"relative", kBiasRelative}, {"distance", kBiasDistance},
           {"stored", kBiasStored}},
           "A share of the distance, scene units, or units of the pyramid's encoding."),

    number(FIELD(bypass.aspect), 0, kWide,
           "Keeps boxes whose longest side is over this many times the next. 0 is off."),
    number(FIELD(bypass.distance), 0, kFar, "Keeps bounds nearer than this. 0 is off."),
    flag(FIELD(bypass.blended), "Keeps blended objects."),
    flag(FIELD(bypass.entering), "Keeps items in their first frame in the frustum."),
    flag(FIELD(bypass.offscreen), "Keeps bounds that reach past the edge of the screen."),

    number(FIELD(drop.distance), 0, kFar, "Drops bounds wholly farther than this. 0 is off."),
    number(FIELD(drop.size), 0, kWide, "Drops bounds under this many pixels a side. 0 is off."),

    choice(FIELD(occluders.source), {{"last-visible", OccluderSource::last_visible},
           {"all", OccluderSource::all}, {"tagged", OccluderSource::tagged},
           {"largest", OccluderSource::largest}, {"proxies", OccluderSource::proxies},
           {"drawn", OccluderSource::drawn}, {"previous-frame", OccluderSource::previous_frame},
           {"reprojected", OccluderSource::reprojected}},
           "What the first pyramid shows: last frame's visible items, all in the frustum, those "
           "with the occluder role, the `count` largest on screen, the scene's proxies, what late "
           "results let this frame draw, or last frame's depth as it was or warped to this camera."),
    number(FIELD(occluders.min_size), 0, kWide, "Leaves out occluders under this many pixels a side."),
    number(FIELD(occluders.mover_size), 0, kWide,
           "Uses movers if and only if they are this many pixels a side. 0 treats them as the rest."),
    number(FIELD(occluders.always_size), 0, kWide, "Adds any item this many pixels a side. 0 is off."),
    integer(FIELD(occluders.count), 1, 1 << 24, "How many the `largest` rules take."),
    number(FIELD(occluders.bias), 0, 100, "Pushes occluders back by this share of their box's diagonal."),
    number(FIELD(occluders.slope_bias), 0, 100, "Pushes them back by this many pixels of their slope."),
    flag(FIELD(occluders.as_boxes), "Draws each occluder's box in its place."),
    flag(FIELD(occluders.fill_holes), "Draws occluders without their alpha masks."),
    flag(FIELD(occluders.include_blended), "Lets blended surfaces write depth."),
    flag(FIELD(occluders.include_backs), "Lets single-sided surfaces write depth from behind."),

    flag(FIELD(schedule.second_phase),
         "The first draws are real ones; what they leave out is tested against their depth and drawn "
         "if it passes. Without this, one test decides."),
    flag(FIELD(schedule.final_test),
         "Rebuilds the pyramid after all draws and tests everything again, for the verdict."),
    choice(FIELD(schedule.history), {{"passed", History::passed}, {"owned-a-pixel", History::owned_a_pixel}},
           "What counts as visible last frame."),
    choice(FIELD(schedule.first_frame), {{"nothing", FirstFrame::nothing},
           {"everything", FirstFrame::everything}, {"largest", FirstFrame::largest}},
           "What stands in for last frame's visible items at the start and after a cut."),
    flag(FIELD(schedule.previous_matrices), "Projects bounds into last frame's depth with its camera."),
    integer(FIELD(schedule.latency), 0, 8, "Frames until a result is read. No result means visible."),
    integer(FIELD(schedule.slots), 1, 1 << 24,
            "Late results that fit the read-back. Slots go to the items in the frustum, in order."),
    flag(FIELD(schedule.check_slots),
         "A late result counts only for the item that had its slot then; otherwise for the one now."),
    integer(FIELD(schedule.hold), 0, 1000, "Frames that an item stays drawn after it last passed."),

    choice(FIELD(output.kind), {{"bits", Output::bits}, {"list", Output::list}, {"indirect", Output::indirect}},
           "What the test writes and the verdicts are read from: visibility bits, a compacted list, "
           "or indirect draw commands."),
    integer(FIELD(output.capacity), 0, 1 << 24,
            "The most items drawn; the highest ids are lost. 0 is no limit."),
  };
  // clang-format on
}

#undef FIELD

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> settings = declare_settings();
  return settings;
}

}  // namespace cull
