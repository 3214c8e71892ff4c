#version 460
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_type) buffer Data { uint value; };
resourceheap Heap { Data data; layout(rgba32f) image2D image; } heap;
void main() { imageLoad(heap.image, ivec2(0)); }
// fD
