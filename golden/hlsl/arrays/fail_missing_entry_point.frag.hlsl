static int primes[] = {2, 3, 5, 7};

float4 Shade(nointerpolation int i : INDEX) : SV_Target { return primes[i]; }
