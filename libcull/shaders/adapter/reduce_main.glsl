layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 3, binding = 8, r32f) uniform writeonly image2D cull_target;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(texel, ivec2(cull.target_size)))) return;
  imageStore(cull_target, texel, vec4(cull_reduce(texel)));
}
