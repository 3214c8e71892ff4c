// flags: dxc -spirv -T lib_6_6
struct Vertex { float4 position : SV_Position; };

[shader("geometry")] [maxvertexcount(1)]
void First(point Vertex given[1], inout PointStream<Vertex> stream) { stream.Append(given[0]); }

[shader("geometry")] [maxvertexcount(1)]
void Second(point Vertex given[1], inout PointStream<Vertex> stream) { stream.Append(given[0]); }
