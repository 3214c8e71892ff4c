// Uses modules that were compiled at build time.

#include <algorithm>

#include "embedded.h"

int main() {
  const bool tint_is_spirv_1_6 = shaders::tint[0] == 0x07230203 && shaders::tint[1] == 0x10600;
  const bool blurs_differ = !std::ranges::equal(shaders::blur_narrow, shaders::blur_wide);
  return tint_is_spirv_1_6 && blurs_differ ? 0 : 1;
}
