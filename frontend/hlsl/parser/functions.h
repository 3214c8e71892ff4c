// Functions and methods: their declarations, and when their bodies are checked.
#pragma once

#include <cstdint>
#include <span>

#include "frontend/hlsl/parser/parser.h"
#include "frontend/hlsl/parser/types.h"

namespace shale::hlsl {

// All of a function but its body.
struct FunctionHeader {
  ast::Function function;  // Without `this`.
  Details details;
  ScopeId scope = ScopeId::kNone;  // In which its body looks names up.
  TypeId owner = TypeId::kNone;    // The struct that it belongs to, if any.
};

// From after the name.
FunctionHeader ParseFunctionHeader(Parser& p, const Specifiers& specifiers, const Name& name);
// Puts `this` before the parameters.
void AddThis(Parser& p, FunctionHeader& header);
// Records the header's attributes and semantic as the function's.
void AttachDetails(Parser& p, FunctionId function, const FunctionHeader& header);

// From after the name. Returns whether it had a body, which ends the declaration.
bool ParseFunction(Parser& p, const Specifiers& specifiers, const Name& name);
// `operator type()`, which names no result first.
void ParseConversionFunction(Parser& p, std::span<const Attribute> attributes);

// From `{`. A method's body is put off until its struct is complete, or in a template until it is
// called.
void ParseOrDeferBody(Parser& p, FunctionId function, ScopeId scope);
// Checks a body that was put off.
void CheckBody(Parser& p, FunctionId function, const Excerpt& body);

// The set that holds the functions of this name in `scope`. It is declared if need be.
OverloadsId OverloadsNamed(Parser& p, ScopeId scope, Symbol name, SourceLoc loc);

// Which of the parameters are made of `half`, as bits.
uint64_t HalfParameters(const Parser& p, const ast::Function& function);

inline bool IsMethod(const Parser& p, FunctionId function) {
  const std::span<const VariableId> parameters = p.tree[function].parameters;
  return !parameters.empty() && p.tree[parameters[0]].qualifiers.Has(ast::Qualifier::kPredeclared);
}
// All but `this`.
inline std::span<VariableId> ExplicitParameters(const Parser& p, FunctionId function) {
  return p.tree[function].parameters.subspan(IsMethod(p, function) ? 1 : 0);
}

}  // namespace shale::hlsl
