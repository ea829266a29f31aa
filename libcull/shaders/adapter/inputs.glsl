// What a GLSL adapter can use; docs/shaders.md describes it. The host's side is adapter.cpp.
layout(set = 3, binding = 0, std140, row_major) uniform CullInputs {
  mat4 view;
  mat4 projection;
  mat4 view_projection;
  vec2 viewport;
  vec2 pyramid_size;
  vec2 uv_scale;
  vec2 target_size;
  float near_plane;
  float far_plane;
  int level_count;
  int target_level;
  uint item_count;
  bool is_orthographic;
} cull;

layout(set = 3, binding = 1) uniform texture2D cull_pyramid;
layout(set = 3, binding = 2) uniform sampler cull_point_sampler;
layout(set = 3, binding = 3) uniform sampler cull_min_sampler;
layout(set = 3, binding = 4) uniform sampler cull_max_sampler;
layout(set = 3, binding = 5) uniform sampler2D cull_pyramid_point;
layout(set = 3, binding = 6) uniform sampler2D cull_pyramid_min;
layout(set = 3, binding = 7) uniform sampler2D cull_pyramid_max;

struct CullBound {
  vec3 center;
  float radius;
  vec3 half_x;
  vec3 half_y;
  vec3 half_z;
};

vec3 cull_corner(CullBound bound, int index) {
  vec3 side = vec3(ivec3(index, index >> 1, index >> 2) & 1) * 2.0 - 1.0;
  return bound.center + side.x * bound.half_x + side.y * bound.half_y + side.z * bound.half_z;
}
