#version 460
int Odd(int n);
int Missing();
int Even(int n) { return n == 0 ? 1 : Odd(n - 1); }
int Odd(int n) { return n == 0 ? Missing() : Even(n - 1); }
void main() { Even(4); }
