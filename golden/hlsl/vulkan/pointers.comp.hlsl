// flags: dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.2
struct Link {
  vk::BufferPointer<Link> next;
  float value;
};
struct Arguments {
  vk::BufferPointer<Link, 16> head;
  uint64_t result;
};
[[vk::push_constant]] Arguments arguments;

[numthreads(1, 1, 1)]
void main() { vk::RawBufferStore(arguments.result, arguments.head.Get().next.Get().value); }
