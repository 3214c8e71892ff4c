#pragma once

#include <cstdint>

#include "middle/ast/ids.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/base/spelling.h"
#include "middle/base/store.h"

namespace shale::sema {

enum class EntityKind : uint8_t {
  kNone,
  kVariable,
  kBlockMember,  // `member` of a variable, named without it.
  kFunction,     // The first of a chain of overloads.
  kType,
  kPoisoned,  // Its declaration had an error, so its uses are passed over in silence.
  kOther,     // The front end's own, such as a namespace or a template: see `tag`.
};

// What a name stands for.
struct Entity {
  EntityKind kind = EntityKind::kNone;
  uint8_t tag = 0;
  uint32_t id = 0;
  uint32_t member = 0;
  SourceLoc loc = SourceLoc::kNone;

  explicit operator bool() const { return kind != EntityKind::kNone; }
  ast::VariableId variable() const { return ast::VariableId{id}; }
  ast::FunctionId function() const { return ast::FunctionId{id}; }
  ast::TypeId type() const { return ast::TypeId{id}; }
};

// The global scope and a stack of local ones. A look-up is an array access.
class Scopes {
 public:
  explicit Scopes(Arena& arena);

  Entity Find(Symbol name) const {
    const Heads heads = heads_.Get(name);
    return heads.local > hidden_ ? locals_[heads.local].entity : globals_[heads.global];
  }
  Entity FindLocal(Symbol name) const {
    const uint32_t local = heads_.Get(name).local;
    return locals_[local > hidden_ ? local : 0].entity;
  }
  Entity FindGlobal(Symbol name) const { return globals_[heads_.Get(name).global]; }
  Entity FindInCurrent(Symbol name) const;

  // Each replaces what the name meant in that scope.
  void Declare(Symbol name, Entity entity);
  void DeclareGlobal(Symbol name, Entity entity);

  bool at_global() const { return scope_start_ == 0; }

  // Offers every visible name as a spelling.
  void Suggest(const Names& names, NearestName& nearest) const;

  // Opens a local scope while it lives.
  class Nested {
   public:
    explicit Nested(Scopes& scopes) : scopes_(scopes), outer_start_(scopes.scope_start_) {
      scopes.scope_start_ = scopes.locals_.size();
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { scopes_.Close(outer_start_); }

   private:
    Scopes& scopes_;
    uint32_t outer_start_;
  };

  // Returns to the global scope while it lives, as parsing a template's instance must.
  class Detour {
   public:
    explicit Detour(Scopes& scopes);
    Detour(const Detour&) = delete;
    Detour& operator=(const Detour&) = delete;
    ~Detour();

   private:
    Scopes& scopes_;
    uint32_t scope_start_;
    uint32_t hidden_;
  };

 private:
  struct Heads {
    uint32_t local = 0;
    uint32_t global = 0;
  };
  struct Local {
    Entity entity;
    Symbol name = Symbol::kNone;
    uint32_t shadowed = 0;
  };

  void Close(uint32_t outer_start);

  // Index 0 of both lists is an empty entity.
  SideTable<Symbol, Heads> heads_;
  List<Local> locals_;
  List<Entity> globals_;
  uint32_t scope_start_ = 0;  // The first local of the current scope, or 0 in the global one.
  uint32_t hidden_ = 0;       // Locals up to this one are out of sight.
};

}  // namespace shale::sema
