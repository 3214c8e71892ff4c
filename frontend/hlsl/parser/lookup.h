// Declares names and finds them again, in functions, structs and namespaces ([Basic.Lookup]).
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ScopeId NewScope(Parser& p, ScopeKind kind, ScopeId parent, Symbol name = Symbol::kNone);
// The nearest scope, from `scope` outwards, that is not a ScopeKind::kBindings.
ScopeId NamedScope(Parser& p, ScopeId scope);
ScopeId NamespaceAround(Parser& p, ScopeId scope);
// Where names are looked up in a declaration whose own name has this qualifier, or none.
ScopeId DefinitionScope(Parser& p, ScopeId qualifier);
// `name` after the namespaces and structs that `scope` lies in.
Symbol Qualify(Parser& p, ScopeId scope, Symbol name);

// Sets what the name means in `scope`, whatever it meant before.
void Bind(Parser& p, ScopeId scope, Symbol name, Entity entity);
// The same for the scope in which the parser stands.
void BindHere(Parser& p, Symbol name, Entity entity);
// As BindHere, but reports a name that is taken.
void DeclareName(Parser& p, Symbol name, Entity entity);

// Looks in that scope alone.
Entity FindOwn(Parser& p, ScopeId scope, Symbol name);
Entity FindHere(Parser& p, Symbol name);
// Looks in the scope, its bases and the namespaces that it uses.
Entity FindIn(Parser& p, ScopeId scope, Symbol name);
// Finds what an unqualified name means where the parser stands.
Entity Lookup(Parser& p, Symbol name);
// The same, passing over all that is neither a type nor a template of one.
Entity LookupType(Parser& p, Symbol name);
// What the language itself means by the name.
Entity FindPredeclared(Parser& p, Symbol name);

bool IsTypeTemplate(Parser& p, Entity entity);
// The scope that `entity::` opens, or none.
ScopeId ScopeOf(Parser& p, Entity entity);

// Reports a name that means nothing, with the nearest that does.
ExprId ReportUndeclared(Parser& p, const Name& name);

}  // namespace shale::hlsl
