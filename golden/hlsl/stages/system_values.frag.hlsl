struct Pixel {
  float4 color : SV_Target1;
  float depth : SV_DepthLessEqual;
  uint coverage : SV_Coverage;
};

Pixel main(uint coverage : SV_Coverage, uint rate : SV_ShadingRate, float front : SV_IsFrontFace) {
  Pixel pixel = {front.xxxx, 0.5, coverage & rate};
  return pixel;
}
