#version 460
void main() {
  float a = –1.0;
}
