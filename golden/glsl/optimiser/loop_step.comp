// flags: -O --dump-ir
#version 450
layout(binding = 0) buffer Data { int values[]; };

// Inlined into a continuing block, which nothing but the way back may leave.
int Next(int i) {
  switch (values[i]) {
    case 0: return i + 1;
    default: return i + 2;
  }
}

void main() {
  do { values[0] = 1; } while (false);
  for (int i = 1; i < 9; i = Next(i)) {
    if (values[i] < 0) continue;
    values[i + 9] = i;
  }
}
