#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node {
  Node next;
  int value;
};

const uint64_t kNodeBytes = uint64_t(Node(uint64_t(0)) + 1);

layout(push_constant) uniform Arguments { Node head; };

void main() {
  int sum = int(kNodeBytes);
  for (Node node = head; uint64_t(node) != 0; node = node.next) sum += node.value;
  head[1].value = sum;
}
