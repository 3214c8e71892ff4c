// flags: --target-env=vulkan1.2
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) nonprivate uniform sampler2D combined;
layout(binding = 1) nonprivate uniform texture2D separate;
layout(binding = 2) uniform sampler nearest;
layout(location = 0) out vec4 colour;

void main() {
  colour = texture(combined, vec2(0)) + texelFetch(combined, ivec2(0), 1) +
           textureLod(sampler2D(separate, nearest), vec2(0), 2);
}
