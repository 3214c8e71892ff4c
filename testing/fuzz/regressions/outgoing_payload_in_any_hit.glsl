#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT float shade;
void main() { shade = 1; }
// k@
