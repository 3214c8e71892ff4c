// flags: dxc -spirv -T cs_6_0
[[vk::ext_builtin_input(24)]] static const uint3 kGroups;

[[vk::ext_instruction(31, "GLSL.std.450")]] float Root(float x);
[[vk::ext_instruction(62)]]
void Store([[vk::ext_reference]] float place, float value, [[vk::ext_literal]] uint access = 1);

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() { Store(result[0], Root(kGroups.x)); }
