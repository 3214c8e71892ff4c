// What the parts of the linker ask about units and their global variables.
#pragma once

#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/base/target.h"

namespace shale::linker {

inline constexpr Note<Symbol> kDeclaredHere{"declared-here", "'{0}' is declared here"};
inline constexpr Note<> kOtherDeclaration{"other-declaration", "the other declaration is here"};

inline bool IsGlsl(const ast::Unit& unit) { return unit.language != spv::SourceLanguage::HLSL; }

// Whether the unit's first entry point, if it has one, is of this stage.
inline bool IsStage(const ast::Unit& unit, Stage stage) {
  return !unit.entry_points.empty() && unit.entry_points.front().stage == stage;
}

// Where to report a fault of the whole stage: at its entry point, or else at the start of its file.
SourceLoc EntryLoc(const ast::Tree& tree, const ast::Unit& unit);

// Whether it is a uniform or a buffer, which all stages share. A view of a descriptor heap is not.
inline bool IsResource(const ast::Qualifiers& qualifiers) {
  return !qualifiers.is_builtin() &&
         (qualifiers.storage == ast::Storage::kUniform ||
          qualifiers.storage == ast::Storage::kBuffer ||
          qualifiers.storage_class == spv::StorageClass::TileAttachmentQCOM);
}

// The unit's uniforms and buffers, in the order in which they are numbered: those with a binding,
// then those with only a set, then the rest.
List<ast::Variable*> ResourcesInOrder(ast::Tree& tree, const ast::Unit& unit);

// The members of a block or of an array of blocks. Any other variable has none.
std::span<ast::Member> BlockMembers(const ast::Tree& tree, const ast::Variable& variable);

// The name by which declarations in different units are matched: a block's, or else the variable's.
Symbol LinkName(const ast::Tree& tree, const ast::Variable& variable);

// Whether it is an input or output that takes locations, as built-in ones do not.
bool IsUserVarying(const ast::Tree& tree, const ast::Variable& variable);

// Whether it or its first member has a location.
bool HasLocation(const ast::Tree& tree, const ast::Variable& variable);

}  // namespace shale::linker
