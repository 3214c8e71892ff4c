// Everything that decides what a compile does. Each stage's options are in its own header.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend/spirv/options.h"
#include "frontend/glsl/options.h"
#include "frontend/hlsl/options.h"
#include "frontend/preprocessor/options.h"
#include "middle/base/flags.h"
#include "middle/base/limits.h"
#include "middle/base/target.h"
#include "middle/linker/options.h"
#include "middle/passes/options.h"
#include "middle/reflect/table_options.h"

namespace shale::driver {

enum class Language : uint8_t { kGlsl, kHlsl };

// How far the pipeline runs.
enum class Goal : uint8_t { kPreprocess, kCheck, kLink, kModule };

// Parts of the Result that are made only on request.
enum class Extra : uint8_t {
  kTree,
  kSourceTrees,  // In place of kTree, those of `glslang -i`: before and after linking.
  kIr,
  kReflection,
  kReflectionTable,
  kTimes,
};

// When to check a module with SPIRV-Tools, under the layout rules that it was made for.
enum class Validation : uint8_t { kNever, kWithInlineSpirv, kAlways };

enum class WarningAction : uint8_t { kIgnore, kWarn, kError };

struct NamedWarning {
  std::string name;
  WarningAction action;
};

struct WarningOptions {
  bool suppress = false;  // Wins over the rest.
  bool as_errors = false;
  std::vector<NamedWarning> named;  // The last for a name wins, over `as_errors` too.
};

struct Options {
  Language language = Language::kGlsl;
  Target target;
  Goal goal = Goal::kModule;
  Flags<Extra> extras;
  Validation validation = Validation::kNever;
  WarningOptions warnings;
  Limits limits;
  // Searched in order; for `#include "name"`, after the folder of the file that includes it.
  std::vector<std::string> include_folders;

  // The driver fills in what one stage's options repeat of another's, or of a Source: for example
  // glsl.automatic_bindings follows linker.auto_map_bindings.
  pp::Options preprocessor;  // An `includer` here takes the place of the FileSystem.
  glsl::Options glsl;
  hlsl::Options hlsl;
  linker::Options linker;
  passes::Options passes;
  spirv::Options spirv;
  reflect::TableOptions reflection_table;
  uint32_t max_id_bound = 0x3fffff;  // The SPIR-V specification's universal limit, section 2.17.
};

}  // namespace shale::driver
