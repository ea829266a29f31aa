#include "libcull/methods/recipe/declare_setting.h"

namespace cull {

// clang-format off
std::vector<Setting> queries_settings() {
  using namespace declare;
  return {
    integer(CULL_SETTING(queries.group_size), 1, 4096,
            "Neighbours at rest that share one question and its answer."),
    integer(CULL_SETTING(queries.hide_after), 1, 1000,
            "Hidden answers in a row that hide an item. One visible answer shows it."),
    integer(CULL_SETTING(queries.interval), 1, 1000, "Frames between questions on what is drawn."),
    integer(CULL_SETTING(queries.hidden_interval), 0, 1000,
            "Frames between questions on what is hidden. 0 is the mistake of never asking again."),
    number(CULL_SETTING(queries.stand_in), 0, 1,
           "Draws hidden items with about this share of their triangles. 0 is off."),
  };
}

std::vector<Setting> rays_settings() {
  using namespace declare;
  return {
    integer(CULL_SETTING(rays.count), 1, 4096, "The most rays for one question."),
    choice(CULL_SETTING(rays.aim), {{"box", RayAim::box}, {"surface", RayAim::surface}},
           "At the box's centre, corners, faces and inside, in that order, or at the middles of "
           "triangles."),
    flag(CULL_SETTING(rays.jitter), "Aims at other points in every frame."),
  };
}
// clang-format on

}  // namespace cull
