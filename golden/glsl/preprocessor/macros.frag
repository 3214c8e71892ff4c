// flags: -E -DSCALE=2
#version 460
#extension GL_EXT_nonuniform_qualifier : enable
#include "twice.h"
#include "twice.h"
#define TEXTURE(dim, name) uniform sampler##dim name

#if defined(GL_EXT_nonuniform_qualifier) && __VERSION__ >= 450 && VULKAN == 100
TEXTURE(2D, albedo);
#else
#error skipped, as is this ' quote
#endif
float gain = TWICE(-SCALE);
int li\
ne = __LINE__;
