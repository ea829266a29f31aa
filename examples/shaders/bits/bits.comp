#version 450
// The early phase draws what was visible. The late one tests everything, draws what is new, and
// remembers what is visible. A group gathers its bits in shared memory and writes whole words.

layout(constant_id = 0) const bool kIsLate = false;
layout(local_size_x = 128) in;

layout(push_constant) uniform Camera {
  mat4 view_projection;
  vec2 viewport;
  vec2 uv_scale;
  uint count;
};

struct Box {
  vec3 low;
  vec3 high;
};

layout(binding = 0) readonly buffer Boxes { Box boxes[]; };
layout(binding = 1) buffer Visibility { uint visible_words[]; };
layout(binding = 2) writeonly buffer Drawn { uint drawn_words[]; };
layout(binding = 3) uniform sampler2D pyramid;

shared uint group_words[4];

bool is_visible(Box box) {
  vec3 low = vec3(1e30);
  vec3 high = vec3(-1e30);
  for (int corner = 0; corner < 8; ++corner) {
    bvec3 is_high = notEqual(ivec3(corner) & ivec3(1, 2, 4), ivec3(0));
    vec4 clip = view_projection * vec4(mix(box.low, box.high, is_high), 1);
    if (clip.z >= clip.w) return true;
    low = min(low, clip.xyz / clip.w);
    high = max(high, clip.xyz / clip.w);
  }
  // The margin allows for vertices that snap, and for a sampler's eight bits of position.
  vec2 margin = (0.01 + 0.005 * max(high.x - low.x, high.y - low.y) * max(viewport.x, viewport.y)) / viewport;
  vec2 first = clamp(low.xy * 0.5 + 0.5 - margin, 0, 1) * uv_scale;
  vec2 last = clamp(high.xy * 0.5 + 0.5 + margin, 0, 1) * uv_scale;

  vec2 texels = (last - first) * textureSize(pyramid, 0);
  float level = ceil(log2(max(texels.x, texels.y)));
  float farthest = min(min(textureLod(pyramid, first, level).x, textureLod(pyramid, last, level).x),
                       min(textureLod(pyramid, vec2(first.x, last.y), level).x,
                           textureLod(pyramid, vec2(last.x, first.y), level).x));
  return high.z * 1.0001 >= farthest;
}

void main() {
  uint item = gl_GlobalInvocationID.x;
  uint local = gl_LocalInvocationIndex;
  if (local < 4) group_words[local] = 0;
  barrier();
  if (kIsLate && item < count && is_visible(boxes[item])) {
    atomicOr(group_words[local / 32], 1u << (local % 32));
  }
  barrier();

  uint word = 4 * gl_WorkGroupID.x + local;
  if (local >= 4 || 32 * word >= count) return;
  uint was_visible = visible_words[word];
  drawn_words[word] = kIsLate ? group_words[local] & ~was_visible : was_visible;
  if (kIsLate) visible_words[word] = group_words[local];
}
