// flags: dxc -spirv -T lib_6_8 -fspv-target-env=vulkan1.3
struct Tile {
  uint2 groups : SV_DispatchGrid;
  uint level;
};

[Shader("node")]
[NodeMaxDispatchGrid(8, 8, 1)]
[NumThreads(1, 1, 1)]
void Split(DispatchNodeInputRecord<Tile> tile, [MaxRecords(2)] NodeOutputArray<Tile> finer) {
  ThreadNodeOutputRecords<Tile> halves = finer[tile.Get().level].GetThreadNodeOutputRecords(2);
  halves[0] = tile.Get();
  halves.Get(1).level = 0;
  halves.OutputComplete();
}
