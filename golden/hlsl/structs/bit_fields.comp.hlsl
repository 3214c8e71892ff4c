// flags: dxc -spirv -T cs_6_0 -O0
enum Kind : uint { kOpaque, kGlass };

struct Voxel {
  Kind kind : 2;
  uint light : 6;
  int height : 12;
};

RWStructuredBuffer<Voxel> voxels;

[numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) {
  Voxel voxel = {kGlass, i, -1};
  voxel.light += 1;
  voxel.height = voxels[0].height;
  voxels[i] = voxel;
}
