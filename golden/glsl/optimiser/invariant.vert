// flags: -O --dump-ir
#version 450
invariant gl_Position;
layout(location = 0) in vec4 position;

// Only the exact rule applies.
void main() { gl_Position = position * 1.0 * 3.0 * 0.1; }
