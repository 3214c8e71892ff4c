// Each stage's options, with what they repeat of the others' filled in.
#pragma once

#include "backend/listing/spirv_tools.h"
#include "middle/lower/options.h"
#include "tools/driver/options.h"

namespace shale::driver {

pp::Options PreprocessorOptions(const Options& options);
glsl::Options GlslOptions(const Options& options);
hlsl::Options HlslOptions(const Options& options, Stage stage);
linker::Options LinkerOptions(const Options& options);
lower::Options LowerOptions(const Options& options);
passes::Options PassOptions(const Options& options);
spirv::Options WriterOptions(const Options& options);
listing::BlockRules BlockRulesOf(const Options& options);

}  // namespace shale::driver
