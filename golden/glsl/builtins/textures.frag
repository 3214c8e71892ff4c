#version 450
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
layout(binding = 3) uniform isampler2DMS samples;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
  color = textureProjOffset(plain, p, ivec2(1, -1), 0.5);
  color.x = textureProj(shadow, p) + texture(cubes, p, 0.25);
  color += textureGather(plain, p.xy, 2) + texelFetch(samples, textureSize(samples), 3);
  if (!sparseTexelsResidentARB(sparseTextureLodARB(plain, p.xy, 1.0, color))) discard;
}
