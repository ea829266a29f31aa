// What an HLSL adapter can use; docs/shaders.md describes it. The host's side is adapter.cpp.
struct CullCamera {
  row_major float4x4 view;
  row_major float4x4 projection;
  row_major float4x4 view_projection;
  float2 viewport;
  float2 pyramid_size;
  float2 uv_scale;
  float2 target_size;
  float near_plane;
  float far_plane;
  int level_count;
  int target_level;
  uint item_count;
  bool is_orthographic;
};
[[vk::binding(0, 3)]] cbuffer CullInputs { CullCamera cull; };

[[vk::binding(1, 3)]] Texture2D<float> cull_pyramid;
[[vk::binding(2, 3)]] SamplerState cull_point_sampler;
[[vk::binding(3, 3)]] SamplerState cull_min_sampler;
[[vk::binding(4, 3)]] SamplerState cull_max_sampler;

struct CullBound {
  float3 center;
  float radius;
  float3 half_x;
  float3 half_y;
  float3 half_z;
};

float3 cull_corner(CullBound bound, int index) {
  float3 side = float3(int3(index, index >> 1, index >> 2) & 1) * 2.0 - 1.0;
  return bound.center + side.x * bound.half_x + side.y * bound.half_y + side.z * bound.half_z;
}
