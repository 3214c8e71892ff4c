// Calls the whole compiler, with an include that is held in memory.

#include <cstdio>

#include "tools/driver/compile.h"
#include "tools/driver/presets.h"
#include "tools/driver/render.h"

int main() {
  namespace driver = shale::driver;

  driver::MemoryFiles files;
  files.Add("palette.h", "const vec4 kSky = vec4(0.4, 0.6, 1.0, 1.0);");
  const char* text = R"(#version 450
      #include "palette.h"
      layout(location = 0) out vec4 color;
      void main() { color = kSky; })";

  driver::Options options = driver::GlslcOptions();
  options.passes.level = shale::passes::Level::kSpeed;
  const driver::Result result = driver::Compile(
      {.name = "sky.frag", .text = text, .stage = shale::Stage::kFragment}, options, &files);

  std::fputs(driver::RenderText(result.reports).c_str(), stderr);
  if (!result.ok()) return 1;
  std::printf("%zu words\n", result.modules[0].words.size());
}
