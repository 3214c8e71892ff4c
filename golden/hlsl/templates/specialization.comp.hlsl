// flags: dxc -spirv -T cs_6_0 -O0
template <typename T>
uint Code(T) {
  return 1;
}
template <>
uint Code<bool>(bool) {
  return 2;
}

template <typename T>
struct Traits {
  static uint Width();
  template <typename U>
  static U Convert(T value);
};
template <typename T>
uint Traits<T>::Width() {
  return sizeof(T);
}
template <>
uint Traits<int>::Width() {
  return 99;
}
template <typename T>
template <typename U>
U Traits<T>::Convert(T value) {
  return (U)value;
}

RWStructuredBuffer<uint4> results;

[numthreads(1, 1, 1)] void main() {
  results[0] = uint4(Code(1.5), Code(true), Traits<float2>::Width(), Traits<int>::Width());
  results[1] = Traits<float>::Convert<uint>(2.5);
}
