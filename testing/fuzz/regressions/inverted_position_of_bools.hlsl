bool4 main(float4 p : P) : SV_Position { return p; }
// faB
