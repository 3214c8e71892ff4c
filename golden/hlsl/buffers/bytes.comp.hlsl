// flags: dxc -spirv -T cs_6_2
struct Body {
  int id;
  double mass;  // At byte 8.
};
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint size;
  bytes.GetDimensions(size);
  Body body = bytes.Load<Body>(thread * 16);
  bytes.Store(size - 4, (float)body.mass);
  bytes.InterlockedCompareStore(0, 0, body.id);
}
