// Stands for an engine's own header. Depth is reversed, and the camera looks down -Z.

// A texel of level 0 can overlap three pixels a side, because sizes are powers of two.
float farthest_under(ivec2 texel, ivec2 size, sampler2D source) {
  ivec2 source_size = textureSize(source, 0);
  ivec2 first = (texel * source_size) >> findMSB(size);
  ivec2 last = ((texel + 1) * source_size - 1) >> findMSB(size);
  float farthest = texelFetch(source, first, 0).x;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      farthest = min(farthest, texelFetch(source, ivec2(x, y), 0).x);
    }
  }
  return farthest;
}

// Towards the two tangents from the eye, along both axes, at distance 1.
vec4 tangent_slopes(vec2 lateral, float ahead, float radius) {
  float clearance = (ahead - radius) * (ahead + radius);
  vec2 spread = radius * sqrt(lateral * lateral + clearance);
  return vec4(lateral * ahead - spread, lateral * ahead + spread) / clearance;
}

vec3 on_screen(mat4 projection, vec3 position) {
  vec4 clip = projection * vec4(position, 1);
  return vec3(clip.xy / clip.w * vec2(0.5, -0.5) + 0.5, clip.z / clip.w);
}

bool is_sphere_visible(vec3 center, float radius, mat4 projection, float near, vec2 uv_scale,
                       sampler2D min_pyramid) {
  float nearest = -center.z - radius;
  if (nearest <= near) return true;

  bool is_orthographic = projection[3][3] == 1;
  vec4 sides = is_orthographic ? center.xyxy + vec4(-radius, -radius, radius, radius)
                               : tangent_slopes(center.xy, -center.z, radius);
  vec2 one = on_screen(projection, vec3(sides.xy, -1)).xy;
  vec2 other = on_screen(projection, vec3(sides.zw, -1)).xy;
  vec2 low = clamp(min(one, other), 0, 1) * uv_scale;
  vec2 high = clamp(max(one, other), 0, 1) * uv_scale;

  // One tap reads the 2x2 texels within half a texel of it, so the rectangle may be one texel wide.
  // The margins allow for vertices that snap, and for a sampler's eight bits of position.
  vec2 texels = (high - low) * textureSize(min_pyramid, 0) * 1.01 + 0.02;
  float level = ceil(log2(max(texels.x, texels.y)));
  float farthest = textureLod(min_pyramid, (low + high) / 2, level).x;

  float depth = on_screen(projection, vec3(0, 0, -nearest * 0.9999)).z * 1.000001;
  return depth >= farthest;
}
