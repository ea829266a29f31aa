#version 450

layout(location = 0) in vec3 position;
// One set for each draw, so that no state changes between draws. See ClipTransform.
layout(location = 1) in vec3 origin;
layout(location = 2) in mat4 rows;
layout(location = 6) in uint draw_id;

layout(location = 0) flat out uint id;

void main() {
  gl_Position = vec4(position - origin, 1) * rows;
  gl_Position.y = -gl_Position.y;  // Vulkan's clip space has +Y down.
  id = draw_id;
}
