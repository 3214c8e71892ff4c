#include "testing/benchmarks/shaders.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace shale::benchmarks {
namespace {

// `size` copies of `pattern`, in which $0 counts from 0 and $1 from 1.
std::string Repeat(int size, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < size; ++i) absl::SubstituteAndAppend(&text, pattern, i, i + 1);
  return text;
}

// `body` computes the output `x` from the inputs `x` and `n`.
Shader Around(std::string_view declarations, std::string_view body) {
  return {
      absl::StrCat("#version 450\n"
                   "layout(location = 0) in float seed;\n"
                   "layout(location = 1) flat in int n;\n"
                   "layout(location = 0) out float result;\n",
                   declarations, "void main() {\nfloat x = seed;\n", body, "result = x;\n}\n")};
}

}  // namespace

Shader TypicalGlsl() {
  return {R"(#version 450
struct Light { vec4 position; vec3 color; float radius; };
layout(binding = 0) uniform Scene { Light lights[8]; vec4 eye; int count; } scene;
layout(binding = 1) uniform sampler2D albedo_map;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 Shade(Light light, vec3 n, vec3 v, vec3 albedo) {
  vec3 l = light.position.xyz - position;
  float fade = light.radius / (dot(l, l) + 1.0);
  l = normalize(l);
  float shine = pow(max(dot(reflect(-l, n), v), 0.0), 16.0);
  return light.color * fade * (albedo * max(dot(n, l), 0.0) + shine);
}

void main() {
  vec4 albedo = texture(albedo_map, uv);
  if (albedo.a < 0.5) discard;
  vec3 n = normalize(normal);
  vec3 v = normalize(scene.eye.xyz - position);
  vec3 sum = albedo.rgb * 0.1;
  for (int i = 0; i < scene.count; ++i) sum += Shade(scene.lights[i], n, v, albedo.rgb);
  color = vec4(sum / (sum + 1.0), 1.0);
})"};
}

Shader TypicalHlsl() {
  return {R"(
struct Light { float4 position; float3 color; float radius; };
cbuffer Scene : register(b0) { Light lights[8]; float4 eye; int count; };
Texture2D albedo_map : register(t1);
SamplerState bilinear : register(s2);
struct Pixel { float3 position : POSITION; float3 normal : NORMAL; float2 uv : TEXCOORD; };

float3 Shade(Light light, float3 position, float3 n, float3 v, float3 albedo) {
  float3 l = light.position.xyz - position;
  float fade = light.radius / (dot(l, l) + 1.0);
  l = normalize(l);
  float shine = pow(max(dot(reflect(-l, n), v), 0.0), 16.0);
  return light.color * fade * (albedo * saturate(dot(n, l)) + shine);
}

float4 main(Pixel pixel) : SV_Target {
  float4 albedo = albedo_map.Sample(bilinear, pixel.uv);
  clip(albedo.a - 0.5);
  float3 n = normalize(pixel.normal);
  float3 v = normalize(eye.xyz - pixel.position);
  float3 sum = albedo.rgb * 0.1;
  for (int i = 0; i < count; ++i) sum += Shade(lights[i], pixel.position, n, v, albedo.rgb);
  return float4(sum / (sum + 1.0), 1.0);
})",
          driver::Language::kHlsl};
}

Shader HugeFunction(int size) {
  return Around("", "float v0 = x;\n" + Repeat(size, "float v$1 = v$0 * x + $0.5; x -= v$1;\n"));
}

Shader ManyBranches(int size) {
  return Around("", Repeat(size, "float v$0 = x; if (n > $0) { v$0 = sin(x); } x += v$0;\n"));
}

Shader ManyFunctions(int size) {
  return Around(Repeat(size, "float F$0(float x) { return x * x + $0.5; }\n"),
                Repeat(size, "x = F$0(x);\n"));
}

Shader DeepCalls(int size) {
  return Around("float F0(float x) { return x; }\n" +
                    Repeat(size, "float F$1(float x) { return F$0(x * x) + $0.5; }\n"),
                absl::StrCat("x = F", size, "(x);\n"));
}

Shader LongSwitch(int size) {
  return Around("", "switch (n) {\n" + Repeat(size, "case $0: x *= $0.5; break;\n") + "}\n");
}

Shader LargeConstantArray(int size) {
  return Around("const float kTable[] = {" + Repeat(size, "$0.5, -$0.25,\n") + "};\n",
                "x *= kTable[n];\n");
}

Shader ManyMacros(int size) {
  return Around(Repeat(size, "#define M$0(a, b) ((a) * (b) + $0.5)\n"),
                Repeat(size, "x = M$0(x, seed);\n"));
}

Shader ManyIncludes(int size) {
  Shader shader = Around(Repeat(size, "#include \"$0.h\"\n#include \"common.h\"\n"),
                         Repeat(size, "x = x * kScale + k$0;\n"));
  shader.files.Add("common.h", "#pragma once\nconst float kScale = 0.5;\n");
  for (int i = 0; i < size; ++i) {
    shader.files.Add(absl::StrCat(i, ".h"), absl::Substitute("const float k$0 = $0.5;\n", i));
  }
  return shader;
}

}  // namespace shale::benchmarks
