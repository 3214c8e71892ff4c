// Gives a template's parameters their arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

struct Bindings {
  ScopeId scope = ScopeId::kNone;  // Holds the parameters. None after an error.
  // One for each parameter, each value converted to its parameter's type.
  std::span<const TemplateArgument> arguments;
};

// An argument that is missing or has no type gets its default.
Bindings BindArguments(Parser& p, SourceLoc loc, Symbol name, const Pattern& pattern,
                       View<TemplateArgument> given);

// A template is passed to another as a type that stands for it.
TypeId TemplateAsType(Parser& p, TemplateId id);

bool SameArguments(const Parser& p, View<TemplateArgument> a, View<TemplateArgument> b);
uint32_t HashArguments(const Parser& p, Entity of, View<TemplateArgument> arguments);
// Such as "name<int, 3>".
Symbol InstanceName(Parser& p, Symbol name, View<TemplateArgument> arguments);

// While it lives, a substitution that fails is no error: what it reports is forgotten. A fault
// inside a struct that it instantiates still is one.
class Attempt {
 public:
  explicit Attempt(Parser& p)
      : p_(p),
        reported_(p.compilation.diagnostics.all().size()),
        errors_(p.compilation.diagnostics.error_count()),
        failed_instances_(p.failed_instances) {}
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;
  ~Attempt() {
    if (failed() && p_.failed_instances == failed_instances_ &&
        !p_.compilation.diagnostics.stopped()) {
      p_.compilation.diagnostics.Truncate(reported_);
    }
  }

  bool failed() const { return p_.compilation.diagnostics.error_count() != errors_; }

 private:
  Parser& p_;
  size_t reported_;
  uint32_t errors_;
  uint32_t failed_instances_;
};

}  // namespace shale::hlsl
