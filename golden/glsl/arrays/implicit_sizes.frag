#version 450

float weights[];
layout(location = 0) out float total;

void main() {
  float scratch[];
  scratch[2] = 1;
  weights[1] = scratch[2];
  float grid[][] = {{1, 2, 3}, {4, 5, 6}};
  total = weights[1] + grid.length() * grid[0].length();
}
