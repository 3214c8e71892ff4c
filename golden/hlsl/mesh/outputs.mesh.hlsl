// flags: dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.3
// Each write reaches the outputs at once, since the invocations share them.
struct Vertex {
  float4 position : SV_Position;
  float2 planes : SV_ClipDistance;
};
struct Line {
  bool hidden : SV_CullPrimitive;
};
struct Task {
  float4 origin;
};

[outputtopology("line")]
[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex, in payload Task task, out vertices Vertex ends[2],
          out indices uint2 joins[1], out primitives Line lines[1]) {
  SetMeshOutputCounts(2, 1);
  ends[thread].position = task.origin;
  ends[thread].planes = task.origin.xy;
  joins[0] = uint2(0, 1);
  lines[0] = (Line)0;
}
