// #version, #extension and #pragma, and the macros that follow from the version.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/availability.h"
#include "frontend/builtins/extension.h"
#include "frontend/glsl/options.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/token.h"
#include "middle/ast/unit.h"
#include "middle/base/compilation.h"
#include "middle/base/flags.h"
#include "middle/base/list.h"

namespace shale::glsl {

enum class Pragma : uint8_t {
  kInvariantAll,
  kVulkanMemoryModel,
  kStorageBufferClass,
  kVariablePointers,
  kReplicatedComposites,
  kPromoteIndices,
  k64BitIndexing,
};

// Keeps `dialect` as the directives passed so far have made it.
class Directives final : public pp::Host {
 public:
  Directives(Compilation& compilation, Stage stage, const Options& options);

  pp::Dialect OnVersion(const pp::VersionDirective& directive) override;
  void OnExtension(SourceLoc loc, std::string_view name, pp::ExtensionBehavior behavior) override;
  void OnPragma(SourceLoc loc, std::span<const pp::Token> tokens) override;
  std::string_view Predefined(std::string_view name) override;

  // Reports a stage that the dialect lacks. Extensions add stages, so ask at the end.
  void CheckStage(SourceLoc loc);

  builtins::Dialect dialect;
  ast::Profile profile = ast::Profile::kNone;
  Flags<Pragma> pragmas;
  List<builtins::Extension> requested;  // By name, in order.
  bool inside_function = false;         // Kept by the parser.
  uint32_t generation = 1;              // Changes whenever the set of extensions does.

 private:
  Version CheckVersion(const pp::VersionDirective& directive);
  void CheckTarget(SourceLoc loc, Version& version);
  void CheckSwitchPragma(SourceLoc loc, std::string_view name, std::span<const pp::Token> rest);
  void OnStandardPragma(SourceLoc loc, std::span<const pp::Token> rest);
  bool Spells(std::span<const pp::Token> tokens, View<std::string_view> words) const;

  Compilation& compilation_;
  Diagnostics& diagnostics_;
  const Options& options_;
};

}  // namespace shale::glsl
