// flags: -O --target-env=vulkan1.3
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require

// Only a member's decoration uses the offset, and the optimiser must keep it.
layout(heap_offset = 512) resourceheap Targets {
  layout(r32ui) uimage2D counts;
} targets;

void main() { imageStore(targets.counts, ivec2(0), uvec4(1)); }
