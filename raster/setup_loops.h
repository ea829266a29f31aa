// Runs the set-up kernel over a batch, a vertex or a triangle a lane.
#pragma once

#include "raster/lanes/quads.h"
#include "raster/setup_kernel.h"
#include "raster/stages.h"

KERNEL_BEGIN

inline void transform_batch(const ClipTransform& transform, const float* const positions[3],
                            int count, raster::Vertices& vertices) {
  for (int i = 0; i < count; i += kLanes) {
    const ClipVertex vertex = to_clip(transform, load<Float>(positions[0] + i),
                                      load<Float>(positions[1] + i), load<Float>(positions[2] + i));
    store(vertices.clip[0] + i, vertex.x);
    store(vertices.clip[1] + i, vertex.y);
    store(vertices.clip[2] + i, vertex.z);
    store(vertices.clip[3] + i, vertex.w);
  }
}

inline raster::Outside project_batch(const SampleGrid& grid, const DepthBias& bias, int count,
                                     raster::Vertices& vertices) {
  Int all = splat(-1);
  Int any = splat(0);
  for (int i = 0; i < count; i += kLanes) {
    const ClipVertex vertex{load<Float>(vertices.clip[0] + i), load<Float>(vertices.clip[1] + i),
                            load<Float>(vertices.clip[2] + i), load<Float>(vertices.clip[3] + i)};
    const ScreenVertex screen = to_screen(grid, bias, vertex);
    const Int outside = outside_planes(grid, vertex);
    store_quads(vertices.screen + i, {{screen.x, screen.y, bits_of(screen.depth), outside}});
    const Mask padding = lane_indices() >= count - i;
    all &= outside | padding;
    any |= outside & ~padding;
  }
  raster::Outside result{-1, 0};
  for (int lane = 0; lane < kLanes; ++lane) {
    result.all &= all[lane];
    result.any |= any[lane];
  }
  return result;
}

KERNEL void append_primitives(const raster::SetupJob& job, int first, uint32_t lanes,
                              const ScreenTriangle& t, const Reach& reach,
                              raster::SetupOutput& output) {
  raster::Primitive* next = output.primitives + output.primitive_count;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int i = __builtin_ctz(lanes);
    *next++ = {{t.a.x[i], t.b.x[i], t.c.x[i]},
               {t.a.y[i], t.b.y[i], t.c.y[i]},
               t.farthest[i],
               t.nearest[i],
               t.depth_per_x[i],
               t.depth_per_y[i],
               static_cast<int16_t>(reach.left[i]),
               static_cast<int16_t>(reach.top[i]),
               static_cast<int16_t>(reach.right[i]),
               static_cast<int16_t>(reach.bottom[i]),
               job.id,
               static_cast<uint32_t>(first + i),
               nullptr};
  }
  output.primitive_count = static_cast<int>(next - output.primitives);
}

inline void set_up_batch(const raster::SetupJob& job, const raster::Vertices& vertices,
                         raster::SetupOutput& output) {
  output.primitive_count = 0;
  output.clip_count = 0;
  for (int first = 0; first < job.triangle_count; first += kLanes) {
    Mask live = lane_indices() < job.triangle_count - first;
    ScreenVertex v[3];
    Int all = splat(-1);
    Int any = splat(0);
    UNROLL for (int k = 0; k < 3; ++k) {
      const Quads corner = load_quads([&](int lane) {
        return vertices.screen[raster::corner_of(job.triangles[first + lane], k)];
      });
      v[k] = {corner.words[0], corner.words[1], from_bits(corner.words[2])};
      all &= corner.words[3];
      any |= corner.words[3];
    }

    if (job.cutting_planes != 0) {
      live &= all == 0;
      const Mask cut = live & ((any & job.cutting_planes) != 0);
      for (uint32_t lanes = lane_bits(cut); lanes != 0; lanes &= lanes - 1) {
        output.to_clip[output.clip_count++] = static_cast<uint8_t>(first + __builtin_ctz(lanes));
      }
      live &= ~cut;
      if (!any_lane(live)) continue;
    }

    const Reach reach = reach_of(*job.grid, v[0], v[1], v[2]);
    const Float area = doubled_area(v[0], v[1], v[2]);
    const uint32_t kept = lane_bits(live & is_kept(job.keep, area, reach));
    if (kept == 0) continue;
    append_primitives(job, first, kept, set_up(job.bias, v[0], v[1], v[2], area), reach, output);
  }
}

KERNEL_END
