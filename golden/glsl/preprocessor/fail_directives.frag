#version 460
#include "twice.h"
#inclde "twice.h"
#define TWICE(x) x
#define SHADE(x) (x * missing)
#if 1 +
#endif
void main() {
  float a = TWICE(1, 2) 3.0;
  float b = SHADE(a);
}
