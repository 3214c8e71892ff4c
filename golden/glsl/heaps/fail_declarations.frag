// flags: --target-env=vulkan1.3
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require

layout(descriptor_heap, binding = 1) uniform texture2D bound[];
layout(descriptor_heap) uniform sampler2D combined[];
layout(descriptor_heap) uniform texture2D single;

resourceheap float loose;
layout(buffer_type) buffer Counter { uint value; };
Counter outside;

uint changing;
layout(heap_offset = changing) resourceheap Resources { sampler misplaced; uint count; } resources;

void main() { resources.count = 1; }
