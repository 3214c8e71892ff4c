#version 460
#extension GL_ARM_tensors : enable
layout(binding = 0) uniform tensorARM<int, 1> tensor;
void main() { int values[]; tensorReadARM(tensor, uint[](0), values); }
// f@
