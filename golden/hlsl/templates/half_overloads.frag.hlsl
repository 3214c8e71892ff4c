// flags: dxc -spirv -T ps_6_0
// Without 16-bit types these have one signature, and the one for `float` is called.
template <typename T>
T Scale(T value, half factor) { return value + factor; }
template <typename T>
T Scale(T value, float factor) { return value * factor; }

float2 main(float2 uv : UV) : SV_Target { return Scale(uv, uv.x); }
