#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"

namespace shale::pp {

struct VersionDirective {
  SourceLoc loc = SourceLoc::kNone;  // The start of the file, if there is no directive.
  uint32_t number = 0;               // 0 if there is no directive.
  std::string_view profile;          // Any identifier, or empty.
  bool on_first_line = true;         // ESSL 3.00 and later ask for this.
};

// The version of GLSL whose rules hold.
struct Dialect {
  uint32_t version = 0;
  bool es = false;
};

enum class ExtensionBehavior : uint8_t { kDisable, kWarn, kEnable, kRequire };

// What a front end tells the preprocessor, and hears from it. Directives arrive during the call of
// Next that passes over them.
class Host {
 public:
  // GLSL only. Called exactly once, before all else. The host checks the number and the profile.
  virtual Dialect OnVersion(const VersionDirective& directive) {
    return {directive.number, directive.profile == "es"};
  }
  // GLSL only. The name may be "all". `loc` is that of the name.
  virtual void OnExtension(SourceLoc /*loc*/, std::string_view /*name*/, ExtensionBehavior) {}
  // Any pragma but `once`, with macros left unexpanded. The tokens last until this returns.
  virtual void OnPragma(SourceLoc /*loc*/, std::span<const Token> /*tokens*/) {}
  // Returns the one number or identifier that a predefined macro stands for, or nothing. Asked at
  // most once about each name that the source uses, if it starts with "GL_" or "__" or is "VULKAN".
  // __LINE__, __FILE__, __VERSION__ and __COUNTER__ are the preprocessor's own.
  virtual std::string_view Predefined(std::string_view /*name*/) { return {}; }
  // Whether `##` joins arguments after they are expanded, as in FXC, and not as they are written.
  virtual bool ExpandsBeforePasting() { return false; }
  // HLSL only: the value of `__has_feature(name)`.
  virtual bool HasFeature(std::string_view /*name*/) { return false; }
  // Returns the text of a header that the language supplies, or nothing. Asked about each file that
  // the includer does not find.
  virtual std::string_view BuiltinHeader(std::string_view /*name*/) { return {}; }

 protected:
  ~Host() = default;
};

struct Context;
struct Rules;

// Turns a file, with all that it includes, into tokens.
class Preprocessor {
 public:
  // `file` is in `compilation.sources`. Nothing is read, and `host` is not called, before the first
  // call of Next. `options` and `host` must outlive this object.
  Preprocessor(Compilation& compilation, Language language, FileId file, const Options& options,
               Host& host);

  // Faults are reported and passed over. Once the diagnostics have stopped, the input ends.
  Token Next();

  // Makes Next also give #version, #extension and #pragma, each as one kDirective token, and
  // characters that the language lacks. The host is then not told of extensions.
  void KeepDirectives();

  const Rules& rules() const;
  FileId file() const;

 private:
  Context& context_;
};

}  // namespace shale::pp
