float4 Tint(float4 color : COLOR) : SV_Target { return color * float4(1.0, 0.9, 0.7, 1.0); }
