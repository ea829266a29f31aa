[[vk::binding(8, 3)]] RWTexture2D<float> cull_target;

[numthreads(8, 8, 1)]
void main(uint3 cull_thread : SV_DispatchThreadID) {
  int2 texel = int2(cull_thread.xy);
  if (any(texel >= int2(cull.target_size))) return;
  cull_target[texel] = cull_reduce(texel);
}
