#include "frontend/glsl/check/variables.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/check/heaps.h"
#include "frontend/glsl/check/interface.h"
#include "frontend/glsl/check/layout_qualifiers.h"
#include "frontend/glsl/check/resources.h"
#include "frontend/glsl/check/shader_layouts.h"
#include "frontend/glsl/check/subroutines.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/glsl/modes.h"
#include "frontend/glsl/precision.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/constructors.h"
#include "frontend/sema/requirements.h"
#include "middle/base/hash.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::kUnset;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using ast::VariableId;
using sema::EntityKind;
using Text = std::string_view;

constexpr ast::QualifierSet kGlobalQualifiers = kInterfaceQualifiers | Qualifier::kInvariant;

bool HasSpecializedSize(const Type& type) {
  return type.is_array() && type.length() != ExprId::kNone;
}

void CheckLocalQualifiers(Context& context, const Declarator& declarator,
                          DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a local variable";
  RejectStorage(context, declarator.loc, qualifiers, kSubject);
  RejectLayouts(context, declarator.loc, qualifiers, kSubject);
  RejectFlags(context, declarator.loc, qualifiers, kGlobalQualifiers, kSubject);
  qualifiers.storage = Storage::kLocal;
  qualifiers.constant_id = kUnset;
  qualifiers.layouts = {};
}

// GL_EXT_spirv_intrinsics.
void RejectFunctionQualifiers(Context& context, SourceLoc loc,
                              const DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a variable";
  RejectFlags(context, loc, qualifiers, Qualifier::kLiteral, kSubject);
  if (qualifiers.by_reference) context.Report(loc, kCannotQualify, "spirv_by_reference", kSubject);
  if (qualifiers.instruction != ast::InstructionId::kNone)
    context.Report(loc, kCannotQualify, "spirv_instruction", kSubject);
}

// What the storage qualifier allows beside itself.
void CheckGlobalQualifiers(Context& context, SourceLoc loc, DeclaredQualifiers& qualifiers) {
  if (qualifiers.storage == Storage::kInOutParameter) {
    RejectStorage(context, loc, qualifiers, "a global variable");
    qualifiers.storage = Storage::kLocal;
  }
  const Storage storage = qualifiers.storage;
  if (storage == Storage::kBuffer) context.Report(loc, kOnlyQualifies, "buffer", "a block");
  if (qualifiers.heap != spv::BuiltIn::Max) {
    context.Report(loc, kOnlyQualifies,
                   qualifiers.heap == spv::BuiltIn::SamplerHeapEXT ? "samplerheap" : "resourceheap",
                   "a block");
  }
  if (qualifiers.has_storage())
    RejectFlags(context, loc, qualifiers, Qualifier::kConst, "a variable with a storage qualifier");
  if (qualifiers.Has(kInterfaceQualifiers) && !IsInOrOut(storage)) {
    ReportLeniently(context, loc, kOnlyQualifies,
                    SpellingOf(qualifiers.flags & kInterfaceQualifiers), "an input or output");
    qualifiers.flags.Remove(kInterfaceQualifiers);
  }
  if (qualifiers.legacy_storage && !IsLenient(context))
    RejectFlags(context, loc, qualifiers, ast::kInterpolationQualifiers, "a 'varying'");
  if (qualifiers.Has(Qualifier::kInvariant)) CheckInvariant(context, loc, storage);
  if (qualifiers.has_storage() && storage != Storage::kInput) {
    constexpr Text kSubject = "a variable with this storage";
    RejectFlags(context, loc, qualifiers, Qualifier::kNonUniform, kSubject);
    if (qualifiers.subgroup_uniform)
      context.Report(loc, kCannotQualify, "subgroupuniformEXT", kSubject);
  }

  CheckLayoutSite(context, loc, LayoutSite::kVariable, qualifiers);
}

void CheckStoredType(Context& context, const Declarator& declarator,
                     DeclaredQualifiers& qualifiers) {
  constexpr Error<> kSharedMatrix{"misplaced-type", "a cooperative type cannot have this storage"};
  constexpr Error<> kInnerSize{"specialized-inner-size",
                               "with this storage, only the outermost size can be specialised"};
  const Type& type = context.tree[declarator.type];
  const Storage storage = qualifiers.storage;
  if (context.Has(feature::kStructuredHeaps)) RejectBufferType(context, declarator);
  if (type.contents.Has(ast::Holds::kOpaque)) CheckOpaqueStorage(context, declarator, qualifiers);
  CheckMemoryQualifiers(context, declarator.loc, declarator.type, qualifiers);
  if (!IsInOrOut(storage) || type.contents.Has(ast::Holds::k8Bit))
    RequireArithmetic(context, declarator.loc, declarator.type, "a variable that holds");
  if (!qualifiers.has_storage()) return;
  if (!type.is_numeric() && HoldsCooperative(context, declarator.type))
    context.Report(declarator.loc, kSharedMatrix);
  if (type.is_array() && storage != Storage::kShared &&
      HasSpecializedSize(context.tree[type.element]))
    context.Report(declarator.loc, kInnerSize);
}

void CheckGlobal(Context& context, Declarator& declarator, DeclaredQualifiers& qualifiers) {
  const SourceLoc loc = declarator.loc;
  const bool is_builtin = ast::HasBuiltinPrefix(context.Text(declarator.name));
  if (qualifiers.Has(Qualifier::kPerView) && !is_builtin)
    declarator.type = SizeViews(context, loc, declarator.type, 1);
  declarator.type = ApplyImageFormat(context, declarator, qualifiers);
  if (qualifiers.storage == Storage::kUniform) CheckUniform(context, declarator, qualifiers);
  if (qualifiers.storage_class == spv::StorageClass::TileImageEXT)
    CheckTileImage(context, declarator, qualifiers);
  if (IsInOrOut(qualifiers.storage) && !is_builtin)
    CheckInterfaceVariable(context, declarator, qualifiers);
  if (qualifiers.storage == Storage::kOutput) {
    InheritOutputDefaults(context, loc, qualifiers);
    CheckFeedbackOffset(context, loc, declarator.type, qualifiers);
    if (context.directives.pragmas.Has(Pragma::kInvariantAll))
      qualifiers.flags.Add(Qualifier::kInvariant);
  }
  if (qualifiers.layouts.Has(LayoutId::kTileAttachment)) {
    qualifiers.storage = Storage::kOther;
    qualifiers.storage_class = spv::StorageClass::TileAttachmentQCOM;
  }
  if (qualifiers.layouts.Has(LayoutId::kPassthrough))
    sema::AddCapability(context, spv::Capability::GeometryShaderPassthroughNV);
  ApplyShaderLayouts(context, qualifiers, context.Text(declarator.name));
}

// GL_EXT_null_initializer.
ExprId NullInitializer(Context& context, const Declarator& declarator) {
  constexpr Error<TypeId> kNoNull{"bad-initializer", "'{}' cannot initialise a '{0}'"};
  if (!context.Require(feature::With(Extension::EXT_null_initializer), declarator.loc, "'{}'"))
    return ExprId::kNone;
  if (context.tree[declarator.type].contents.Has({ast::Holds::kUnsizedArray, ast::Holds::kOpaque}))
    return context.Fail(declarator.loc, kNoNull, declarator.type);
  return sema::Builder(context, declarator.loc).Zero(declarator.type);
}

// Converts the initialiser to the variable's type, and takes array sizes from it.
ExprId Initialize(Context& context, Declarator& declarator, Storage storage, ExprId initializer) {
  constexpr Error<Text> kCannotInitialize{"bad-initializer",
                                          "a variable declared '{0}' cannot have this initialiser"};
  constexpr Error<TypeId> kNoValue{"bad-initializer", "a '{0}' cannot have an initialiser"};
  constexpr Error<TypeId> kUnknownSize{
      "bad-initializer", "a '{0}' cannot have an initialiser, as its size is not known"};
  const SourceLoc loc = declarator.loc;
  const ast::Expr& written = context.tree[initializer];
  const Type& type = context.tree[declarator.type];
  const bool is_null = written.kind == ast::ExprKind::kInitializerList && written.operands.empty();
  ExprId value = ExprId::kNone;
  if (storage == Storage::kUniform)
    context.Require(feature::Since(120, feature::kNever), loc, "an initialiser on a uniform");
  if (storage != Storage::kLocal && storage != Storage::kUniform &&
      !(is_null && storage == Storage::kShared)) {
    context.Report(loc, kCannotInitialize, SpellingOf(storage));
  } else if (is_null) {
    value = NullInitializer(context, declarator);
  } else if (IsRayState(context, context.types.WithoutArrays(declarator.type))) {
    context.Report(loc, kNoValue, declarator.type);
  } else if (type.contents.Has(ast::Holds::kSpecSizedArray)) {
    context.Report(loc, kUnknownSize, declarator.type);
  } else if (context.Has(feature::kArrayObjects) || !HoldsArray(context, declarator.type) ||
             context.Require(feature::kArrayObjects, loc, "an initialiser on an array")) {
    value = sema::Initialize(context, loc, declarator.type, initializer);
  }
  if (type.is_array() && type.contents.Has(ast::Holds::kUnsizedArray))
    declarator.type = context.tree[value].type;
  return value;
}

void CheckConstantId(Context& context, VariableId id) {
  constexpr Error<uint32_t, Symbol> kTaken{"repeated-constant-id",
                                           "'constant_id = {0}' already belongs to '{1}'"};
  const ast::Variable& variable = context.tree[id];
  const uint32_t number = variable.qualifiers.constant_id;
  const VariableId first = context.declarations.constant_ids.FindOrAdd(
      static_cast<uint32_t>(HashCombine(0, number)),
      [&](VariableId other) { return context.tree[other].qualifiers.constant_id == number; },
      [&] { return id; });
  if (first != id) context.Report(variable.loc, kTaken, number, context.tree[first].name);
}

// GLSL 4.60, 4.3.2 and 4.11. Returns whether the variable is a constant, and needs no memory.
bool MakeConstant(Context& context, ast::Variable& variable, ExprId value) {
  constexpr Error<Symbol> kNotConstant{"not-constant",
                                       "the initialiser of '{0}' must be a constant expression"};
  const ast::Expr& expr = context.tree[value];
  const bool has_id = variable.qualifiers.constant_id != kUnset;
  if (expr.is_constant() || (expr.is_spec_constant() && !has_id)) {
    variable.qualifiers.storage =
        expr.is_constant() && !has_id ? Storage::kConstant : Storage::kSpecConstant;
    variable.initializer = value;
    return true;
  }
  variable.qualifiers.constant_id = kUnset;
  if (has_id || (context.scopes.at_global() &&
                 !context.Has(Extension::EXT_shader_non_constant_global_initializers))) {
    context.Report(variable.loc, kNotConstant, variable.name);
  } else if (!context.scopes.at_global()) {
    context.Require(feature::k420Pack.Or(Extension::EXT_shader_non_constant_global_initializers),
                    variable.loc, "a 'const' whose initialiser is not constant");
  }
  return false;
}

void CheckGlobalInitializer(Context& context, const ast::Variable& variable, ExprId value) {
  constexpr Error<> kUniform{"not-constant",
                             "the initialiser of a uniform must be a constant expression"};
  constexpr Availability kComputed =
      feature::kDesktop.Or(Extension::EXT_shader_non_constant_global_initializers);
  const ast::Expr& expr = context.tree[value];
  if (context.Failed(value) || expr.is_constant()) return;
  if (variable.storage() == Storage::kUniform) return context.Report(variable.loc, kUniform);
  if (!expr.is_spec_constant() && !context.options.relaxed_errors)
    context.Require(kComputed, variable.loc, "a global initialiser that is not constant");
}

// GLSL 4.60, 4.1.9: an array without a size may be declared again, with one.
bool RedeclareArray(Context& context, const ast::Variable& declaration) {
  constexpr Error<Symbol, uint32_t> kTooSmall{"index-out-of-range",
                                              "'{0}' was already indexed with {1}"};
  const sema::Entity entity = context.scopes.FindInCurrent(declaration.name);
  if (entity.kind != EntityKind::kVariable) return false;
  ast::Variable& earlier = context.tree[entity.variable()];
  const Type& before = context.tree[earlier.type];
  const Type& now = context.tree[declaration.type];
  const bool arrayed = earlier.qualifiers.Has(Qualifier::kArrayedPerVertex);
  if (!before.is_array() || before.element != now.element ||
      earlier.storage() != declaration.storage())
    return false;
  if (!before.is_unsized_array()) return arrayed && before.count == now.count;
  if (now.is_unsized_array()) return true;
  if (now.count < earlier.qualifiers.least_size)
    context.Report(declaration.loc, kTooSmall, declaration.name, earlier.qualifiers.least_size - 1);
  earlier.type = declaration.type;
  earlier.qualifiers.flags.Remove(Qualifier::kImplicitSize);
  return true;
}

VariableId Add(Context& context, const ast::Variable& variable) {
  const bool global = context.scopes.at_global();
  if (global && ast::HasBuiltinPrefix(context.Text(variable.name)))
    return RedeclareBuiltinVariable(context, variable);
  CheckName(context, variable.loc, variable.name);
  if (context.tree[variable.type].is_array() && RedeclareArray(context, variable))
    return VariableId::kNone;
  CheckHidesNoBuiltin(context, variable.loc, variable.name);
  // Before version 120, a function's name does not stand in a variable's way.
  if (context.dialect.version == 110 &&
      context.scopes.FindInCurrent(variable.name).kind == EntityKind::kFunction)
    context.scopes.Declare(variable.name, {});
  const VariableId id = sema::DeclareVariable(context, variable);
  if (!global) {
    if (variable.qualifiers.Has(Qualifier::kImplicitSize))
      context.declarations.unsized_locals.push_back(id);
    return id;
  }
  if (IsArrayedInterface(context, variable.qualifiers)) SizeArrayedInterface(context, id);
  if (variable.qualifiers.constant_id != kUnset) CheckConstantId(context, id);
  // Its textures have become combined samplers.
  if (context.options.auto_sampled_textures &&
      ElementOf(context, variable.type).kind == ast::TypeKind::kSampler)
    context.unit.globals.pop_back();
  return id;
}

// Returns whether the variable is declared as a constant.
bool CheckConst(Context& context, const Declarator& declarator, DeclaredQualifiers& qualifiers,
                bool has_initializer) {
  constexpr Error<Symbol> kNoValue{"missing-initializer",
                                   "the constant '{0}' needs an initialiser"};
  const Type& type = context.tree[declarator.type];
  const bool is_const = qualifiers.Has(Qualifier::kConst) && !qualifiers.has_storage();
  if (qualifiers.constant_id != kUnset && (!is_const || !type.is_scalar())) {
    if (declarator.type != TypeId::kNone)
      context.Report(declarator.loc, kOnlyQualifies, "constant_id", "a 'const' scalar");
    qualifiers.constant_id = kUnset;
  }
  if (is_const)
    RejectFlags(context, declarator.loc, qualifiers, Qualifier::kNonUniform, "a constant");
  if (is_const && type.is_buffer_reference())
    context.Report(declarator.loc, kCannotQualify, "const", "a buffer reference");
  if (is_const && !has_initializer) context.Report(declarator.loc, kNoValue, declarator.name);
  return is_const;
}

// For a constant whose initialiser had an error. An integer gets the error type instead, as any
// value might be wrong for an array's size or a label.
ExprId StandInValue(Context& context, Declarator& declarator) {
  const Type& type = context.tree[declarator.type];
  if (type.is_numeric() && IsFloat(type.scalar))
    return sema::Builder(context, declarator.loc).Number(declarator.type, 1);
  declarator.type = TypeId::kNone;
  return ExprId::kNone;
}

void SetBlockDefaults(BlockDefaults& defaults, const DeclaredQualifiers& qualifiers) {
  if (qualifiers.layouts.Has(LayoutId::kPacking)) defaults.packing = qualifiers.packing;
  if (qualifiers.layouts.Has(LayoutId::kMatrixOrder))
    defaults.matrix_order = qualifiers.matrix_order;
}

// GL_KHR_vulkan_glsl: `layout(constant_id = 1) gl_MaxClipDistances;`
void SpecializeBuiltin(Context& context, Symbol name, SourceLoc loc, uint32_t constant_id) {
  const std::optional<ExprId> value =
      context.scopes.Find(name) ? std::nullopt : UseBuiltinVariable(context, name, loc);
  if (value && context.Failed(*value)) return;
  if (!value || !context.tree[*value].is_constant() || !context.tree.TypeOf(*value).is_scalar())
    return context.Report(loc, kOnlyQualifies, "constant_id", "a built-in scalar constant, once");
  CheckConstantId(context, sema::DeclareVariable(context, {name,
                                                           context.tree[*value].type,
                                                           loc,
                                                           *value,
                                                           {.storage = Storage::kSpecConstant,
                                                            .flags = Qualifier::kConst,
                                                            .constant_id = constant_id}}));
}

ast::Qualifiers* QualifiersOf(Context& context, SourceLoc loc, Symbol name) {
  const sema::Entity entity = context.scopes.Find(name);
  if (entity.kind == EntityKind::kVariable) return &context.tree[entity.variable()].qualifiers;
  if (entity.kind == EntityKind::kBlockMember)
    return &context.types.Members(context.tree[entity.variable()].type)[entity.member].qualifiers;
  ast::Qualifiers* builtin = entity ? nullptr : BuiltinQualifiers(context, name, loc);
  if (builtin == nullptr) sema::Reference(context, loc, name, entity);
  return builtin;
}

}  // namespace

void AllowImplicitSize(Context& context, const Declarator& declarator,
                       ast::Qualifiers& qualifiers) {
  if (!context.tree[declarator.type].is_array()) return;
  const bool is_descriptor =
      qualifiers.storage == Storage::kUniform || qualifiers.storage == Storage::kBuffer;
  const bool allowed = !context.dialect.es || IsArrayedInterface(context, qualifiers) ||
                       ast::HasBuiltinPrefix(context.Text(declarator.name)) ||
                       (is_descriptor && context.Has(Extension::EXT_nonuniform_qualifier));
  RequireSizes(context, declarator, !allowed);
  if (context.tree[declarator.type].is_unsized_array())
    qualifiers.flags.Add(Qualifier::kImplicitSize);
}

void SizeLocalArrays(Context& context) {
  for (VariableId id : context.declarations.unsized_locals) {
    ast::Variable& variable = context.tree[id];
    if (!context.tree[variable.type].is_unsized_array()) continue;
    variable.type = context.types.Array(context.tree[variable.type].element,
                                        std::max(variable.qualifiers.least_size, 1u));
  }
}

DeclaredVariable DeclareVariable(Context& context, Declarator declarator,
                                 DeclaredQualifiers qualifiers, std::optional<ExprId> initializer) {
  const bool global = context.scopes.at_global();
  RejectVoid(context, declarator);
  if (qualifiers.subroutine_types != nullptr && global && !initializer) {
    DeclareSubroutineUniform(context, declarator, qualifiers);
    return {};
  }
  if (global) {
    CheckGlobalQualifiers(context, declarator.loc, qualifiers);
  } else {
    CheckLocalQualifiers(context, declarator, qualifiers);
  }
  RejectFunctionQualifiers(context, declarator.loc, qualifiers);
  RejectSubroutine(context, declarator, qualifiers, "this variable");
  qualifiers.precision =
      ResolvePrecision(context, declarator.loc, declarator.type, qualifiers.precision);
  const bool is_const = CheckConst(context, declarator, qualifiers, initializer.has_value());
  CheckStoredType(context, declarator, qualifiers);
  ExprId value = initializer ? Initialize(context, declarator, qualifiers.storage, *initializer)
                             : ExprId::kNone;
  if (global) CheckGlobal(context, declarator, qualifiers);
  if (IsInHeap(qualifiers) && qualifiers.heap == spv::BuiltIn::Max) {
    DeclareHeapVariable(context, declarator, qualifiers);
    return {};
  }
  AllowImplicitSize(context, declarator, qualifiers);
  if (is_const && context.Failed(value)) value = StandInValue(context, declarator);

  ast::Variable variable{declarator.name, declarator.type, declarator.loc, ExprId::kNone,
                         qualifiers};
  if (global && !qualifiers.has_storage()) variable.qualifiers.storage = Storage::kGlobal;
  bool needs_statement = !qualifiers.has_storage();
  if (is_const && !context.Failed(value)) {
    needs_statement = !MakeConstant(context, variable, value);
  } else if (global) {
    CheckGlobalInitializer(context, variable, value);
    if (!needs_statement) variable.initializer = value;
  }
  const VariableId id = Add(context, variable);
  return needs_statement ? DeclaredVariable{id, value} : DeclaredVariable{};
}

void DeclareDefaults(Context& context, DeclaredQualifiers qualifiers) {
  constexpr Text kSubject = "a declaration without a type";
  constexpr Error<> kLocal{"misplaced-qualifier", "defaults can only be declared at global scope"};
  constexpr Error<> kNothing{"empty-declaration", "this declares nothing"};
  const SourceLoc loc = qualifiers.loc;
  if (!context.scopes.at_global()) return context.Report(loc, kLocal);
  RejectFlags(context, loc, qualifiers,
              kGlobalQualifiers | ast::kMemoryQualifiers | Qualifier::kConst, kSubject);
  if (qualifiers.precision != ast::Precision::kNone)
    context.Report(loc, kCannotQualify, "a precision", kSubject);
  if (qualifiers.subroutine_types != nullptr ||
      (!qualifiers.has_storage() && qualifiers.layouts.empty()))
    context.Report(loc, kNothing);
  CheckLayoutSite(context, loc, LayoutSite::kDefault, qualifiers);
  ApplyShaderLayouts(context, qualifiers, {});
  Declarations& declarations = context.declarations;
  if (qualifiers.storage == Storage::kUniform && qualifiers.packing == ast::Packing::kStd430 &&
      context.for_spirv())
    context.Require(feature::kScalarLayout, loc, "'std430' for uniform blocks");
  if (qualifiers.storage == Storage::kUniform)
    SetBlockDefaults(declarations.uniform_blocks, qualifiers);
  if (qualifiers.storage == Storage::kBuffer)
    SetBlockDefaults(declarations.buffer_blocks, qualifiers);
  if (qualifiers.storage == Storage::kShared)
    SetBlockDefaults(declarations.shared_blocks, qualifiers);
  if (qualifiers.storage != Storage::kOutput) return;
  InheritOutputDefaults(context, loc, qualifiers);
  declarations.stream = qualifiers.stream;
  if (qualifiers.xfb_buffer != kUnset) declarations.xfb_buffer = qualifiers.xfb_buffer;
}

void DeclareTypeAlone(Context& context, SourceLoc loc, TypeId type,
                      const DeclaredQualifiers& qualifiers) {
  constexpr Warning<> kUseless{"useless-layout", "these layout qualifiers apply to nothing"};
  if (qualifiers.precision != ast::Precision::kNone)
    ResolvePrecision(context, loc, type, qualifiers.precision);
  if (type == ast::kAtomicCounterType) return SetNextCounterOffset(context, loc, qualifiers);
  if (qualifiers.layouts.Has(LayoutId::kShader))
    return RejectLayouts(context, loc, qualifiers, "a type");
  if (!qualifiers.layouts.empty()) context.Report(loc, kUseless);
}

void Requalify(Context& context, SourceLoc loc, Symbol name, const DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a variable that is already declared";
  constexpr Error<Symbol> kUsed{"qualified-after-use",
                                "'{0}' cannot get this qualifier after it has been used"};
  constexpr ast::QualifierSet kAddable = {Qualifier::kInvariant, Qualifier::kPrecise};
  if (qualifiers.constant_id != kUnset && ast::HasBuiltinPrefix(context.Text(name)))
    return SpecializeBuiltin(context, name, loc, qualifiers.constant_id);
  ast::Qualifiers* existing = QualifiersOf(context, loc, name);
  if (existing == nullptr) return;
  RejectStorage(context, loc, qualifiers, kSubject);
  RejectLayouts(context, loc, qualifiers, kSubject);
  RejectFlags(context, loc, qualifiers, qualifiers.flags - kAddable, kSubject);
  if (qualifiers.precision != ast::Precision::kNone)
    context.Report(loc, kCannotQualify, "a precision", kSubject);
  if (qualifiers.Has(Qualifier::kInvariant)) {
    if (!context.scopes.at_global())
      return context.Report(loc, kCannotQualify, "invariant", "a local declaration");
    CheckInvariant(context, loc, existing->storage);
  }
  if (existing->Has(Qualifier::kUsed) && qualifiers.Has(kAddable) && IsInOrOut(existing->storage))
    context.Report(loc, kUsed, name);
  existing->flags.Add(qualifiers.flags & kAddable);
}

}  // namespace shale::glsl
