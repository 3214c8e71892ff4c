#version 310 es
void main() {
  fma(1.0, 2.0, 3.0);
  dFdx(1.0);
  subgroupElect();
  gl_FragCoord;
  gl_VertexID;
  gl_Positoin = vec4(0);
  smoothstep(1.0);
}
