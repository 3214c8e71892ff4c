#version 450
// OpSelect and OpAtomicCompareExchange take their operands in another order than GLSL does.
layout(binding = 0) buffer Data { int slots[]; };

void main() {
  int i = 0;
  slots[0] = mix(i++, i++, i == 2);
  atomicCompSwap(slots[i++], i++, i++);
}
