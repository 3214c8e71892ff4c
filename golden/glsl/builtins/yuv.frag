#version 310 es
#extension GL_EXT_YUV_target : require
// White has the luma 235/255 and no chroma, and converts back to itself.
layout(location = 0) out highp vec3 yuv;
layout(location = 1) out highp vec3 rgb;

void main() {
  yuv = rgb_2_yuv(vec3(1), itu_709);
  rgb = yuv_2_rgb(rgb_2_yuv(vec3(1), itu_601), itu_601);
}
