[[vk::binding(8, 3)]] StructuredBuffer<float4> CullBounds;
[[vk::binding(9, 3)]] RWStructuredBuffer<uint> CullVerdicts;

// See test_main.glsl.
[numthreads(64, 1, 1)]
void main(uint3 cull_thread : SV_DispatchThreadID) {
  uint item = cull_thread.x;
  if (item >= cull.item_count) return;
  if (CullVerdicts[item] == 0) return;
  CullBound bound = {CullBounds[4 * item].xyz, CullBounds[4 * item].w, CullBounds[4 * item + 1].xyz,
                     CullBounds[4 * item + 2].xyz, CullBounds[4 * item + 3].xyz};
  uint verdict = cull_is_visible(bound) ? 1 : 0;
  uint before;
  InterlockedAdd(CullVerdicts[item], 2u);
  do {
    InterlockedAdd(CullVerdicts[item], ~0u, before);
  } while (before > verdict + 1);
}
