// flags: dxc -spirv -T cs_6_0 -O0
RWByteAddressBuffer first;
RWByteAddressBuffer second;
static RWByteAddressBuffer target = second;

struct Stream {
  RWByteAddressBuffer data;
  uint at;
};

RWByteAddressBuffer Pick(bool own) {
  if (own) return first;
  return target;
}

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Stream stream = {Pick(true), 4 * id};
  uint value = stream.data.Load(stream.at);
  Pick(false).Store(0, value);
}
