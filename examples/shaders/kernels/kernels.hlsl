// cullcheck's own kernels in an HLSL shader. An engine binds its own pyramid, and calls the same.
#define Pyramid int

int pyramid_texel(Pyramid unused, int level, int x, int y, bool wanted) {
  if (!wanted) return 0;
  return asint(cull_pyramid.Load(int3(x, y, level)));
}

#include "two_phase_test.h"

Point in_view(float3 world, float w) {
  float4 view = mul(cull.view, float4(world, w));
  Point ahead = {view.x, view.y, -view.z};
  return ahead;
}

bool cull_is_visible(CullBound bound) {
  Bound box = {in_view(bound.center, 1), in_view(bound.half_x, 0), in_view(bound.half_y, 0),
               in_view(bound.half_z, 0)};
  Optics optics = optics_from(cull.projection[0], cull.projection[1], cull.projection[2],
                              cull.projection[3], cull.near_plane, cull.viewport.x, cull.viewport.y);
  return two_phase_keeps(box, optics, int(cull.viewport.x), int(cull.viewport.y), cull.level_count, 0);
}
