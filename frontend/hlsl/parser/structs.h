// Structs, classes and interfaces.
#pragma once

#include <cstdint>

#include "frontend/hlsl/parser/parser.h"
#include "frontend/hlsl/parser/types.h"

namespace shale::hlsl {

// From the keyword: a definition, a forward declaration or a mention.
TypeId ParseStruct(Parser& p);

// Makes a struct that has no members yet, and gives its scope.
ScopeId NewStruct(Parser& p, SourceLoc loc, ScopeId parent, Symbol name);
// From after the name: base classes and the body.
void ParseStructDefinition(Parser& p, ScopeId scope);

// Whether the token is `public`, `protected` or `private`. All members are public.
bool AtAccessSpecifier(const Parser& p);

// Gathers the members of a struct that is being defined.
class StructBody {
 public:
  StructBody(Parser& p, ScopeId scope)
      : p_(p), scope_(scope), members_(p.arena), details_(p.arena) {}

  void ParseBases();
  // From after the name, which a bit-field may lack.
  void ParseField(const Specifiers& specifiers, const Name& name);
  void Finish();

 private:
  bool AtBitFieldWidth();
  ast::BitField ParseBitField(const Name& name, TypeId type);

  Parser& p_;
  ScopeId scope_;
  List<ast::Member> members_;
  List<const Details*> details_;
  uint32_t bits_used_ = 0;  // Of the last member, if bit-fields share it.
};

}  // namespace shale::hlsl
