#version 450
out gl_PerVertex { vec3 gl_Position; float gl_Missing; float gl_ClipDistance[99]; };
in gl_PerVertex { vec4 gl_Position; } gl_in[];
out float gl_Mine;
out float gl_ClipDistance[2];

void main() { gl_PointSize = 1.0; }
