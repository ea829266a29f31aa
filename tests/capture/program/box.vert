#version 450

layout(location = 0) in vec3 least;
layout(location = 1) in vec3 most;
layout(push_constant) uniform Camera {
  mat4 view_projection;
};

// A strip of 14 vertices covers a cube. Each mask has one coordinate of them all.
void main() {
  bvec3 is_most = notEqual(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexIndex & 1, ivec3(0));
  gl_Position = view_projection * vec4(mix(least, most, is_most), 1);
}
