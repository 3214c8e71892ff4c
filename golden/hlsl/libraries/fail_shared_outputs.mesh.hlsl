// flags: dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.3
struct Vertex { float4 position : SV_Position; };

void Place(out vertices Vertex corners[3]) { corners[0].position = 0; }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void First(out vertices Vertex corners[3], out indices uint3 faces[1]) { Place(corners); }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void Second(out vertices Vertex corners[3], out indices uint3 faces[1]) { Place(corners); }
