#version 450
// The fragment keeps its own depth, so there is no DepthReplacing.
layout(location = 0) out float colour;

void main() { colour = gl_FragDepth; }
