#version 460
void main() { atomicCounterAdd(4u, 1u); }
// ma@
