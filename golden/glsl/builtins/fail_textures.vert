#version 450
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform samplerCube cube;
layout(binding = 2) uniform texture2D bare;
layout(binding = 3, rgba8) readonly uniform image2D source;

void main() {
  ivec2 offset = ivec2(gl_VertexIndex);
  texture(plain, vec2(0), 1.0);
  textureOffset(plain, vec2(0), offset);
  textureOffset(plain, vec2(0), ivec2(8, 0));
  textureProj(cube, vec4(1));
  textureGather(plain, vec2(0), 4);
  texelFetch(bare, offset, 0);
  imageStore(source, offset, vec4(0));
  imageAtomicAdd(source, offset, 1);
}
