#version 450
#extension GL_GOOGLE_include_directive : require
// Clips the triangles that set_up.comp left, and queues their pieces. That is rare and needs many
// registers, and a software driver would run it for every triangle.

#include "libcull/backend/vulkan/queue.glsl"

const int kMostCorners = 16;
#define ClipPoint dvec4
struct ClipPolygon {
  ClipPoint corners[kMostCorners];
  int count;
};

#include "raster/clip_kernel.h"

ClipPolygon polygon;

// False if the triangle needs no cut.
bool take_triangle(ItemBatch source, int triangle) {
  ClipVertex v[3];
  ivec3 outside;
  for (int corner = 0; corner < 3; ++corner) {
    int vertex = batches[source.batch].first_vertex + corner_of(triangle, corner);
    v[corner] = clip_vertex(source.item, vertex);
    outside[corner] = outside_planes(constants.grid, v[corner]);
    polygon.corners[corner] = ClipPoint(v[corner].x, v[corner].y, v[corner].z, v[corner].w);
  }
  polygon.count = 3;
  return (outside.x & outside.y & outside.z) == 0 &&
         ((outside.x | outside.y | outside.z) & kCuttingPlanes) != 0;
}

ScreenVertex corner_on_screen(int item, int corner) {
  vec4 v = vec4(polygon.corners[corner]);
  return to_screen(constants.grid, draws[item].bias, ClipVertex(v.x, v.y, v.z, v.w));
}

void main() {
  if (group_index() >= state.cut_batches[constants.sample_index].count) return;
  int local = int(gl_LocalInvocationIndex);
  ItemBatch source = listed[constants.batch_count + group_index()];
  if (local >= batches[source.batch].triangle_count) return;
  int triangle = triangles[batches[source.batch].first_triangle + local];
  if (!take_triangle(source, triangle)) return;

  clip_polygon(polygon, constants.grid.guard_x, constants.grid.guard_y);
  if (polygon.count < 3) return;
  ScreenVertex hub = corner_on_screen(source.item, 0);
  ScreenVertex last = corner_on_screen(source.item, 1);
  for (int corner = 2; corner < polygon.count; ++corner) {
    ScreenVertex next = corner_on_screen(source.item, corner);
    Primitive p;
    if (make_primitive(source, triangle, hub, last, next, p)) {
      ivec2 place = reserve(1, tile_count_of(p));
      if (place.x >= 0) {
        enqueue(p, place);
      } else {
        fill_alone(p);
      }
    }
    last = next;
  }
  propose_shown(source.item);
  report_if_cut_short(constants.grid.width);
}
