#version 460
#extension GL_EXT_ray_tracing : enable
layout(shaderRecordEXT) buffer Record { float weights[]; };
void main() { weights[2]; }
// i@
