static float no_size[];
static float2 uneven[] = {1, 2, 3};
static float negative[-1];

float Sum(float values[]) { return values[0]; }

float4 main() : SV_Target { return 0; }
