// flags: dxc -spirv -T lib_6_6
float Twice(float x) { return 2 * x; }
