#version 460
#extension GL_EXT_shader_quad_control : require
layout(quad_derivatives) in;
void main() {}
// l@
