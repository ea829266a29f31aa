// cullcheck's own kernels in a GLSL shader. An engine binds its own pyramid, and calls the same.
#define Pyramid int

int pyramid_texel(Pyramid unused, int level, int x, int y, bool wanted) {
  return wanted ? floatBitsToInt(texelFetch(cull_pyramid_point, ivec2(x, y), level).x) : 0;
}

#include "two_phase_test.h"

Point in_view(vec3 world, float w) {
  vec4 view = cull.view * vec4(world, w);
  return Point(view.x, view.y, -view.z);
}

bool cull_is_visible(CullBound bound) {
  Bound box = Bound(in_view(bound.center, 1), in_view(bound.half_x, 0), in_view(bound.half_y, 0),
                    in_view(bound.half_z, 0));
  mat4 rows = transpose(cull.projection);
  Optics optics = optics_from(rows[0], rows[1], rows[2], rows[3], cull.near_plane, cull.viewport.x,
                              cull.viewport.y);
  return two_phase_keeps(box, optics, int(cull.viewport.x), int(cull.viewport.y), cull.level_count, 0);
}
