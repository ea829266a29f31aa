#include "libcull/methods/recipe/declare_setting.h"

namespace cull {

std::vector<Setting> pvs_settings() {
  using namespace declare;
  // clang-format off
  return {
    text("pvs.file", Setting::Kind::path, [](const Recipe& recipe) { return recipe.pvs.file; },
         [](Recipe& recipe, std::string_view file) { recipe.pvs.file = file; },
         "What `bake` wrote, which replaces the settings from `cells` to `storage`. Without a file, "
         "cells are baked as the camera enters them."),
    choice(CULL_SETTING(pvs.cells), {{"grid", PvsCells::grid}, {"octree", PvsCells::octree}},
           "Equal cubes, or an octree that joins them where they hold no surface."),
    number(CULL_SETTING(pvs.cell_size), 0, kFar,
           "The side of the smallest cell. 0 follows the scene's scale: 4 m, doubled until at most 160 cells lie along a side."),
    integer(CULL_SETTING(pvs.levels), 1, 8, "How many times an octree's cells may double in size."),
    choice(CULL_SETTING(pvs.sampling), {{"guided", PvsSampling::guided},
           {"uniform", PvsSampling::uniform}, {"centre", PvsSampling::centre}},
           "Rays from the whole cell, guided toward silhouettes and gaps; from the whole cell at "
           "random; or from its centre at random."),
    integer(CULL_SETTING(pvs.rays), 1, PvsSettings::kMostRays,
            "Rays for each cell. `guided` stops sooner if it converges."),
    number(CULL_SETTING(pvs.miss_rate), 0, 1,
           "`guided` has converged when the later half of its rays found under this share of the set."),
    number(CULL_SETTING(pvs.smallest_occluder), 0, kFar,
           "Objects whose box has no two sides this long hide nothing."),
    number(CULL_SETTING(pvs.smallest_hole), 0, kFar,
           "Nothing is seen through a gap narrower than this."),
    choice(CULL_SETTING(pvs.storage), {{"bitsets", PvsStorage::bitsets}, {"runs", PvsStorage::runs},
           {"hierarchy", PvsStorage::hierarchy}},
           "A bit for each item, run lengths, or a tree of cells in which each set is stored within "
           "its parent's."),
    flag(CULL_SETTING(pvs.unite),
         "Unites the sets of all cells that the near plane touches. Without this, the eye's cell decides."),
    number(CULL_SETTING(pvs.border), 0, kFar, "Also unites the cells within this distance."),
  };
  // clang-format on
}

}  // namespace cull
