// flags: dxc -spirv -T cs_6_0
template <typename T>
float Depth(T position) {
  return position.z;
}

template <typename T, int N>
struct Row {
  T items[N];
};

[numthreads(1, 1, 1)] void main() {
  Row<float, 0> empty;
  Row<2, float> swapped;
  Depth();
  Depth(float2(1, 2));
}
