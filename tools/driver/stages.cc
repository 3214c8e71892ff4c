#include "tools/driver/stages.h"

#include "tools/io/files.h"

namespace shale::driver {
namespace {

struct Spellings {
  char extension[6];
  char word[13];
};

constexpr Spellings kStages[kStageCount] = {
    {"vert", "vertex"},   {"tesc", "tesscontrol"},  {"tese", "tesseval"}, {"geom", "geometry"},
    {"frag", "fragment"}, {"comp", "compute"},      {"task", "task"},     {"mesh", "mesh"},
    {"rgen", "raygen"},   {"rint", "intersection"}, {"rahit", "anyhit"},  {"rchit", "closest"},
    {"rmiss", "miss"},    {"rcall", "callable"},
};

}  // namespace

std::optional<Stage> StageNamed(std::string_view name) {
  for (uint32_t i = 0; i < kStageCount; ++i) {
    if (name == kStages[i].extension || name == kStages[i].word) return static_cast<Stage>(i);
  }
  return std::nullopt;
}

std::string_view ExtensionOf(Stage stage) { return kStages[static_cast<int>(stage)].extension; }

std::optional<Stage> StageOfFile(std::string_view path) {
  if (path.ends_with(".glsl") || path.ends_with(".hlsl")) path = io::WithoutExtension(path);
  return StageNamed(io::ExtensionOf(path));
}

}  // namespace shale::driver
