#pragma once
#define TWICE(x) (-x + x)
const int kOnce = 1;
