layout(local_size_x = 64) in;
layout(set = 3, binding = 8, std430) readonly buffer CullBounds { vec4 cull_bounds[]; };
layout(set = 3, binding = 9, std430) buffer CullVerdicts { uint cull_verdicts[]; };

// A verdict comes in as 1 if it is wanted, and is counted down from 3 to 1 or 0. Lavapipe cuts all
// loops short after 65,535 rounds, which leaves it at 2 and so gives away an endless loop.
void main() {
  uint item = gl_GlobalInvocationID.x;
  if (item >= cull.item_count || cull_verdicts[item] == 0) return;
  vec4 sphere = cull_bounds[4 * item];
  CullBound bound = CullBound(sphere.xyz, sphere.w, cull_bounds[4 * item + 1].xyz,
                              cull_bounds[4 * item + 2].xyz, cull_bounds[4 * item + 3].xyz);
  uint verdict = cull_is_visible(bound) ? 1 : 0;
  atomicAdd(cull_verdicts[item], 2);
  while (atomicAdd(cull_verdicts[item], ~0u) > verdict + 1) {}
}
