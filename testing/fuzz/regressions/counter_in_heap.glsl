#version 460
#extension GL_EXT_structured_descriptor_heap : require
struct Counted { atomic_uint counter; uint value; };
resourceheap Heap { Counted counted; } heap;
void main() { uint value = heap.counted.value; }
// f@
