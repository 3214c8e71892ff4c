#version 450
#pragma STDGL invariant(all)

void main() { gl_Position = vec4(1); }
