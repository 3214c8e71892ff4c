StructuredBuffer<uint> input : register(t0);
RWStructuredBuffer<uint> output : register(u1);
RWStructuredBuffer<uint> other : register(u2);
ByteAddressBuffer bytes : register(t3);

[numthreads(1, 1, 1)]
void main() {
  uint local;
  input[0] = 1;
  input.IncrementCounter();
  bytes.Store(0, 1);
  bytes.Load<Texture2D>(0);
  output = other;
  InterlockedAdd(local, 1);
  output.GetDimensions(local, 4);
}
