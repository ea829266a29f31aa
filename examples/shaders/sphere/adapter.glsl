// All that an engine adds: its own header, and a line for each function.
#include "hiz.glsl"

bool cull_is_visible(CullBound bound) {
  vec3 center = (cull.view * vec4(bound.center, 1)).xyz;
  return is_sphere_visible(center, bound.radius, cull.projection, cull.near_plane, cull.uv_scale,
                           cull_pyramid_min);
}

float cull_reduce(ivec2 texel) {
  return farthest_under(texel, ivec2(cull.target_size), cull_pyramid_point);
}
