// flags: --reflect
#version 460
layout(local_size_x = 16, local_size_y_id = 1) in;
layout(constant_id = 0) const float kGain = 0.5;
struct Particle { vec3 position; float mass; };
layout(set = 1, binding = 2) buffer Particles { mat4 frame; Particle all[]; };
layout(push_constant) uniform Step { uint index; } step;
void main() { all[step.index].mass *= kGain; }
