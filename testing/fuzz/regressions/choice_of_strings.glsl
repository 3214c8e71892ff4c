#version 450
#extension GL_EXT_debug_printf : enable
void main() { debugPrintfEXT(gl_FrontFacing ? "front" : "back"); }
// e@
