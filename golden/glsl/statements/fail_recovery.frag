#version 450

struct Light { vec3 direction color; float range; };

float Falloff(float distance, ) { return 1; }

void main() {
  Light light;
  float power = light.range * ;
  if (power > ) { power = Falloff(power); }
  flaot gain = 2;
  switch (1) { gain = 3; case 1: if (true) { default: break; } }
  power = ligth.range;
}
