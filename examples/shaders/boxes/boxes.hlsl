// Appends the boxes that may be visible. Depth is 0 at the near plane, and a texel of the pyramid
// stands for the pixels whose position, shifted right by its level, is its own.
cbuffer Camera : register(b0) {
  float4x4 viewProjection;
  float2 viewport;
  uint boxCount;
};

struct Box {
  float3 center;
  float3 halfAxes[3];
};

StructuredBuffer<Box> Boxes : register(t0);
Texture2D<float> Pyramid : register(t1);
AppendStructuredBuffer<uint> Visible : register(u0);

bool IsVisible(Box box) {
  float3 low = 1e30;
  float3 high = -1e30;
  for (int corner = 0; corner < 8; ++corner) {
    float3 position = box.center;
    for (int axis = 0; axis < 3; ++axis) {
      position += box.halfAxes[axis] * ((corner >> axis & 1) != 0 ? 1.0 : -1.0);
    }
    float4 clip = mul(viewProjection, float4(position, 1));
    if (clip.z <= 0) return true;
    low = min(low, clip.xyz / clip.w);
    high = max(high, clip.xyz / clip.w);
  }

  // The margin allows for vertices that snap.
  float2 topLeft = (float2(low.x, -high.y) * 0.5 + 0.5) * viewport - 0.01;
  float2 bottomRight = (float2(high.x, -low.y) * 0.5 + 0.5) * viewport + 0.01;
  int2 first = int2(clamp(topLeft, 0, viewport - 1));
  int2 last = int2(clamp(bottomRight, 0, viewport - 1));

  // The finest level where the rectangle touches at most 2x2 texels.
  int level = 0;
  while (any((last >> level) - (first >> level) > 1)) ++level;
  first >>= level;
  last >>= level;
  float farthest = max(max(Pyramid.Load(int3(first.x, first.y, level)), Pyramid.Load(int3(last.x, first.y, level))),
                       max(Pyramid.Load(int3(first.x, last.y, level)), Pyramid.Load(int3(last.x, last.y, level))));

  // Depths near 1 are 6e-8 apart, and have been rounded several times.
  return low.z - 1e-6 <= farthest;
}

[numthreads(64, 1, 1)]
void CullBoxes(uint3 thread : SV_DispatchThreadID) {
  if (thread.x >= boxCount) return;
  if (IsVisible(Boxes[thread.x])) Visible.Append(thread.x);
}
