// flags: dxc -spirv -T ps_6_0
// Without 16-bit types, `half` still chooses an overload and a format.
Texture2D<half4> narrow;
RWTexture2D<half2> motion;

float Read(Texture2D source) { return source[uint2(0, 0)].x; }
float Read(Texture2D<half4> source) { return source[uint2(0, 0)].y; }
float ReadWide(Texture2D source) { return source[uint2(1, 1)].z; }

void main() { motion[uint2(0, 0)] = float2(Read(narrow), ReadWide(narrow)); }
