// flags: -O --dump-ir
#version 450
layout(constant_id = 0) const bool kTwice = false;
layout(binding = 0) buffer Plain { float plain[2]; };
layout(binding = 1) coherent buffer Shared { float flag; };
layout(binding = 2) buffer Unused { float unused; };
shared float tile;

void main() {
  // The coherent loads both stay. The first store goes, and the second is forwarded.
  float first = flag;
  plain[0] = 1.0;
  plain[0] = first;
  tile = plain[0] * 1.0 + flag;
  barrier();
  precise float exact = tile * 0.0 + 0.0;
  if (kTwice) plain[1] = exact;
}
