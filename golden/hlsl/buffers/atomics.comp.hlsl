// An `inout` parameter that is the destination refers to the shared memory itself.
groupshared int lowest;
RWTexture2D<uint> hits : register(u0);

void Lower(inout int bound, int value) { InterlockedMin(bound, value); }

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
  uint before;
  InterlockedAdd(hits[pixel], 1, before);
  Lower(lowest, before);
}
