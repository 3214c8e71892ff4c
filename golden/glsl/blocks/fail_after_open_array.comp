#version 450
layout(binding = 0) buffer Data { layout(offset = 16) int count; layout(offset = 0) int values[]; };

void main() {}
