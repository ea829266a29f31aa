#version 450
#extension GL_EXT_samplerless_texture_functions : require

// Copies one sample of one pixel a workgroup, into a plane for each sample.
layout(binding = 0) uniform utexture2DMS image;
layout(binding = 1) writeonly buffer Planes {
  uint ids[];
};

void main() {
  uvec3 at = gl_WorkGroupID;
  uint index = (at.z * gl_NumWorkGroups.y + at.y) * gl_NumWorkGroups.x + at.x;
  ids[index] = texelFetch(image, ivec2(at.xy), int(at.z)).r;
}
