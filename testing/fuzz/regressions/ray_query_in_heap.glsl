#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_ray_query : require
resourceheap Heap { rayQueryEXT query; uint value; } heap;
void main() { uint value = heap.value; }
// f@
