// flags: --target-env=vulkan1.3
#version 460
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, descriptor_stride = 64) uniform texture2D textures[];
layout(descriptor_heap) uniform Tint { vec4 color; } tints[];

layout(location = 0) flat in uint material;
layout(location = 0) out vec4 color;

void main() {
  color = texture(sampler2D(textures[material], samplers[0]), vec2(0.5)) * tints[2].color;
}
