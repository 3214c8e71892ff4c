#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_tracing : require
rayPayloadEXT Hit { float distance; } hits[];
void main() { hits[gl_LaunchIDEXT.x].distance = 1; }
// i@
