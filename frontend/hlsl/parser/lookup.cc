#include "frontend/hlsl/parser/lookup.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "frontend/hlsl/keywords.h"
#include "frontend/hlsl/resources/builtins.h"
#include "frontend/sema/access.h"
#include "middle/base/compilation.h"
#include "middle/base/spelling.h"

namespace shale::hlsl {
namespace {

constexpr Error<Symbol> kRedefinition{"redefinition", "'{0}' is already declared in this scope"};
constexpr Note<> kEarlierDeclaration{"redefinition", "the earlier declaration is here"};
constexpr Error<Symbol, Symbol> kNotInScope{"undeclared", "'{0}' has no member '{1}'"};
constexpr Error<Symbol, Symbol, std::string_view> kMisspeltInScope{
    "undeclared", "'{0}' has no member '{1}'; did you mean '{2}'?"};
constexpr Error<Symbol> kNeeds16BitTypes{"needs-16bit-types",
                                         "'{0}' is a type only when 16-bit types are enabled"};

uint32_t HashOf(ScopeId scope, Symbol name) {
  return static_cast<uint32_t>(HashCombine(0, uint64_t{Raw(scope)} << 32 | Raw(name)));
}

auto Matches(Parser& p, ScopeId scope, Symbol name) {
  return [&p, scope, name](ScopedName::Id id) {
    return p.scoped_names[id].scope == scope && p.scoped_names[id].name == name;
  };
}

Entity BuiltinEntity(Parser& p, Symbol name, bool in_vk_namespace) {
  const Builtin builtin = FindBuiltin(p, name, in_vk_namespace);
  switch (builtin.kind) {
    case BuiltinKind::kNone:
      break;
    case BuiltinKind::kType:
      return TypeEntity({BuiltinType(p, p.tokens.loc(), builtin.id, {})});
    case BuiltinKind::kTypeTemplate:
      return MakeEntity(Tag::kBuiltinTypeTemplate, builtin.id);
    case BuiltinKind::kFunction:
      return MakeEntity(Tag::kBuiltinFunction, builtin.id);
    case BuiltinKind::kFunctionTemplate:
      return MakeEntity(Tag::kBuiltinFunctionTemplate, builtin.id);
    case BuiltinKind::kValue:
      return MakeEntity(Tag::kBuiltinValue, builtin.id);
  }
  return {};
}

Entity MakePredeclared(Parser& p, Symbol name) {
  const std::string_view text = p.Text(name);
  if (const TypeId type = FindBasicType(text, p.options); type != TypeId::kNone) {
    const bool is_half = text.starts_with("half") && !p.options.enable_16bit_types;
    return TypeEntity({type, is_half ? Modifier::kHalf : Modifiers()});
  }
  if (text == "vector") return MakeEntity(Tag::kVectorTemplate, 0u);
  if (text == "matrix") return MakeEntity(Tag::kMatrixTemplate, 0u);
  if (text == "vk") {
    const ScopeId vk = NewScope(p, ScopeKind::kNamespace, kGlobalScope, name);
    p[vk].is_vk = true;
    return MakeEntity(Tag::kNamespace, vk);
  }
  return BuiltinEntity(p, name, false);
}

Entity FindOwnOrBuiltin(Parser& p, ScopeId scope, Symbol name) {
  Entity entity = FindOwn(p, scope, name);
  if (!entity && p[scope].is_vk) {
    entity = BuiltinEntity(p, name, true);
    if (entity) Bind(p, scope, name, entity);
  }
  return entity;
}

// Visits what `scope` imports, at any remove and each once, until `visit` returns true.
template <typename Visit>
void ForEachImport(Parser& p, ScopeId scope, Visit visit) {
  Gathered<ScopeId> seen(p.scope_stack);
  seen.Add(scope);
  const uint32_t search = p[scope].last_search = ++p.import_search;
  for (size_t i = 0; i < seen.items().size(); ++i) {
    const std::span<const ScopeId> imports = p[seen.items()[i]].imports.span();
    if (!p.SpendOnSearch(p.tokens.loc(), imports.size())) return;
    for (const ScopeId imported : imports) {
      if (std::exchange(p[imported].last_search, search) == search) continue;
      if (visit(imported)) return;
      seen.Add(imported);
    }
  }
}

void SuggestFrom(Parser& p, ScopeId scope, NearestName& nearest) {
  // A search costs as much as there are names, so only the first errors get one.
  constexpr uint32_t kMostSearches = 50;
  if (p.compilation.diagnostics.error_count() >= kMostSearches) return;
  const auto offer = [&](ScopeId from) {
    for (const Symbol name : p[from].names) nearest.Consider(p.Text(name));
    return false;
  };
  offer(scope);
  ForEachImport(p, scope, offer);
}

bool NamesType(Parser& p, Entity entity) {
  return entity.kind == EntityKind::kType || IsTypeTemplate(p, entity);
}

}  // namespace

ScopeId NewScope(Parser& p, ScopeKind kind, ScopeId parent, Symbol name) {
  Scope scope(p.arena);
  scope.kind = kind;
  scope.parent = parent;
  scope.depth = p[parent].depth + (kind == ScopeKind::kBindings ? 0 : 1);
  if (scope.depth > p.compilation.limits.nesting)
    NestingGuard::ReportTooDeep(p.compilation, p.tokens.loc());
  scope.is_instance = p[parent].is_instance;
  scope.name = name == Symbol::kNone ? p[parent].name : Qualify(p, parent, name);
  return p.named_scopes.Add(scope);
}

ScopeId NamedScope(Parser& p, ScopeId scope) {
  while (p[scope].kind == ScopeKind::kBindings) scope = p[scope].parent;
  return scope;
}

ScopeId NamespaceAround(Parser& p, ScopeId scope) {
  while (p[scope].kind != ScopeKind::kNamespace) scope = p[scope].parent;
  return scope;
}

ScopeId DefinitionScope(Parser& p, ScopeId qualifier) {
  if (qualifier == ScopeId::kNone) return p.here.scope;
  if (p[p.here.scope].kind != ScopeKind::kBindings) return qualifier;
  const ScopeId scope = NewScope(p, ScopeKind::kBindings, qualifier);
  p[scope].is_instance |= p[p.here.scope].is_instance;
  for (ScopeId outer = p.here.scope; p[outer].kind == ScopeKind::kBindings;
       outer = p[outer].parent) {
    p[scope].imports.push_back(outer);
  }
  return scope;
}

Symbol Qualify(Parser& p, ScopeId scope, Symbol name) {
  // The name is only for people to read, and each in the scope has a copy of the prefix.
  constexpr size_t kLongestPrefix = 512;
  const Symbol prefix = p[scope].name;
  if (prefix == Symbol::kNone) return name;
  return p.Intern(p.arena.Join({p.Text(prefix).substr(0, kLongestPrefix), "::", p.Text(name)}));
}

void Bind(Parser& p, ScopeId scope, Symbol name, Entity entity) {
  if (name == Symbol::kNone) return;
  if (scope == kGlobalScope) return p.scopes.DeclareGlobal(name, entity);
  const ScopedName::Id id =
      p.scoped_name_index.FindOrAdd(HashOf(scope, name), Matches(p, scope, name), [&] {
        p[scope].names.push_back(name);
        return p.scoped_names.Add({scope, name, {}});
      });
  p.scoped_names[id].entity = entity;
}

void BindHere(Parser& p, Symbol name, Entity entity) {
  if (!p.here.in_function) return Bind(p, p.here.scope, name, entity);
  if (name != Symbol::kNone) p.scopes.Declare(name, entity);
}

void DeclareName(Parser& p, Symbol name, Entity entity) {
  const Entity earlier = FindHere(p, name);
  if (earlier.kind == EntityKind::kType && ScopeOf(p, earlier) != ScopeId::kNone &&
      !NamesType(p, entity)) {
    p.hidden_types[name] = earlier.type();
  } else if (earlier && earlier.kind != EntityKind::kPoisoned && TagOf(earlier) != Tag::kLeaked) {
    p.Report(entity.loc != SourceLoc::kNone ? entity.loc : p.tokens.loc(), kRedefinition, name);
    if (earlier.loc != SourceLoc::kNone) p.Report(earlier.loc, kEarlierDeclaration);
    return;
  }
  BindHere(p, name, entity);
}

Entity FindOwn(Parser& p, ScopeId scope, Symbol name) {
  if (scope == kGlobalScope) return p.scopes.FindGlobal(name);
  return p.scoped_names[p.scoped_name_index.Find(HashOf(scope, name), Matches(p, scope, name))]
      .entity;
}

Entity FindHere(Parser& p, Symbol name) {
  return p.here.in_function ? p.scopes.FindInCurrent(name) : FindOwn(p, p.here.scope, name);
}

Entity FindIn(Parser& p, ScopeId scope, Symbol name) {
  Entity entity = FindOwnOrBuiltin(p, scope, name);
  if (entity || p[scope].imports.empty()) return entity;
  ForEachImport(p, scope, [&](ScopeId imported) {
    entity = FindOwnOrBuiltin(p, imported, name);
    return static_cast<bool>(entity);
  });
  return entity;
}

Entity Lookup(Parser& p, Symbol name) {
  if (const Entity local = p.scopes.FindLocal(name)) return local;
  for (ScopeId scope = p.here.scope; scope != ScopeId::kNone; scope = p[scope].parent) {
    if (const Entity entity = FindIn(p, scope, name)) return entity;
  }
  return FindPredeclared(p, name);
}

Entity LookupType(Parser& p, Symbol name) {
  if (const Entity local = p.scopes.FindLocal(name); NamesType(p, local)) return local;
  for (ScopeId scope = p.here.scope; scope != ScopeId::kNone; scope = p[scope].parent) {
    if (const Entity entity = FindIn(p, scope, name); NamesType(p, entity)) return entity;
  }
  if (const TypeId hidden = p.hidden_types.Get(name); hidden != TypeId::kNone)
    return TypeEntity({hidden});
  const Entity entity = FindPredeclared(p, name);
  return NamesType(p, entity) ? entity : Entity{};
}

Entity FindPredeclared(Parser& p, Symbol name) {
  ScopedName::Id id = p.predeclared.Get(name);
  if (id == ScopedName::Id::kNone) {
    id = p.scoped_names.Add({ScopeId::kNone, name, MakePredeclared(p, name)});
    p.predeclared[name] = id;
  }
  return p.scoped_names[id].entity;
}

bool IsTypeTemplate(Parser& p, Entity entity) {
  switch (TagOf(entity)) {
    case Tag::kVectorTemplate:
    case Tag::kMatrixTemplate:
    case Tag::kBuiltinTypeTemplate:
      return true;
    case Tag::kTemplate:
      return p[TemplateId{entity.id}].kind != TemplateKind::kVariable;
    default:
      return false;
  }
}

ScopeId ScopeOf(Parser& p, Entity entity) {
  if (TagOf(entity) == Tag::kNamespace) return ScopeId{entity.id};
  return p.scope_of_type.Get(hlsl::TypeOf(entity).type);
}

ExprId ReportUndeclared(Parser& p, const Name& name) {
  if (name.symbol == Symbol::kNone) return ExprId::kNone;
  NearestName nearest(p.Text(name.symbol));
  if (name.qualifier != ScopeId::kNone && name.qualifier != kGlobalScope) {
    SuggestFrom(p, name.qualifier, nearest);
    const Symbol scope = p[name.qualifier].name;
    return nearest.best().empty()
               ? p.Fail(name.loc, kNotInScope, scope, name.symbol)
               : p.Fail(name.loc, kMisspeltInScope, scope, name.symbol, nearest.best());
  }
  if (FindBasicType(p.Text(name.symbol), {.enable_16bit_types = true}) != TypeId::kNone) {
    return p.Fail(name.loc, kNeeds16BitTypes, name.symbol);
  }
  for (ScopeId scope = p.here.scope; scope != ScopeId::kNone; scope = p[scope].parent) {
    SuggestFrom(p, scope, nearest);
  }
  SuggestBasicTypes(nearest);
  SuggestBuiltins(nearest);
  return sema::Undeclared(p, name.loc, name.symbol, nearest);
}

}  // namespace shale::hlsl
