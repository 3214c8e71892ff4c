// flags: dxc -spirv -T cs_6_0 -O0
template <typename T>
struct Complex {
  T re, im;

  Complex operator*(Complex other) {
    Complex product = {re * other.re - im * other.im, re * other.im + im * other.re};
    return product;
  }
  T operator[](int part) { return part == 0 ? re : im; }
};

template <int N, typename T>
T Power(T x) {
  T result = x;
  for (int i = 1; i < N; ++i) result = result * x;
  return result;
}

RWStructuredBuffer<float> data;

[numthreads(1, 1, 1)] void main() {
  Complex<float> z = {data[0], data[1]};
  data[2] = Power<3>(z)[1] + Power<2>(data[2]);
}
