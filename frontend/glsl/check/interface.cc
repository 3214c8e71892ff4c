#include "frontend/glsl/check/interface.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/glsl/modes.h"
#include "middle/layout/layout.h"
#include "middle/layout/locations.h"

namespace shale::glsl {
namespace {

using ast::kUnset;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using Text = std::string_view;

constexpr Error<Text, Text> kCannotBe{"bad-interface-type", "{0} cannot be {1}"};

// Such as "a vertex shader's input".
Text Describe(Context& context, Storage storage) {
  return context.arena.Join({"a ", StageName(context.stage()), " shader's ",
                             storage == Storage::kInput ? "input" : "output"});
}

bool Is(const Context& context, Storage storage, Stage stage, Storage wanted) {
  return context.stage() == stage && storage == wanted;
}

bool CannotInterpolate(const Type& type) {
  if (type.kind == ast::TypeKind::kPointer) return true;
  return type.is_numeric() && (IsInteger(type.scalar) || type.scalar == ScalarKind::kDouble);
}

bool Is64Bit(const Type& type) { return type.is_numeric() && BitsOf(type.scalar) == 64; }

void CheckFlat(Context& context, SourceLoc loc, TypeId type, const ast::Qualifiers& qualifiers,
               bool is_member) {
  constexpr Error<TypeId> kNotFlat{"needs-flat",
                                   "'{0}' cannot be interpolated, so this must be 'flat'"};
  const bool interpolated = Is(context, qualifiers.storage, Stage::kFragment, Storage::kInput) ||
                            (Is(context, qualifiers.storage, Stage::kVertex, Storage::kOutput) &&
                             context.dialect.version == 300);
  if (!interpolated || qualifiers.Has({Qualifier::kFlat, Qualifier::kExplicitInterpolation,
                                       Qualifier::kPerVertex, Qualifier::kPerPrimitive})) {
    return;
  }
  if (const TypeId part = FindPart(context, type, CannotInterpolate); part != TypeId::kNone)
    ReportUnless(is_member && IsLenient(context), context, loc, kNotFlat, part);
}

void CheckComponent(Context& context, SourceLoc loc, TypeId type,
                    const ast::Qualifiers& qualifiers) {
  constexpr Error<TypeId, uint32_t> kOverflow{"component-overflow",
                                              "'{0}' does not fit from component {1} on"};
  if (qualifiers.component == kUnset) return;
  const TypeId id = context.types.WithoutArrays(type);
  const Type& element = context.tree[id];
  if (qualifiers.location == kUnset) {
    context.Report(loc, kOnlyQualifies, "component", "what has a 'location'");
  } else if (element.is_matrix() || element.is_struct()) {
    context.Report(loc, kCannotQualify, "component", "a matrix or a struct");
  } else if (qualifiers.component + layout::ComponentCount(context.types, id) > 4 ||
             (Is64Bit(element) && qualifiers.component % 2 != 0)) {
    context.Report(loc, kOverflow, id, qualifiers.component);
  }
}

// What holds for variables and members alike.
void CheckValue(Context& context, SourceLoc loc, TypeId type, const ast::Qualifiers& qualifiers) {
  const Storage storage = qualifiers.storage;
  if (context.tree[type].contents.Has(ast::Holds::kBool))
    context.Report(loc, kCannotBe, Describe(context, storage), "or hold a 'bool'");
  if (context.tree[type].contents.Has(ast::Holds::kPointer))
    context.Report(loc, kCannotBe, Describe(context, storage), "or hold a buffer reference");
  if (Contains(context, type, IsStorageOnlyFloat))
    context.Report(loc, kCannotBe, Describe(context, storage),
                   "or hold a bfloat16 or float8 number");
  if (!qualifiers.Has(Qualifier::kPatch)) return;
  RejectFlags(context, loc, qualifiers, ast::kInterpolationQualifiers, "what is per patch");
  if ((context.stage() == Stage::kTessControl) != (storage == Storage::kOutput))
    context.Report(loc, kCannotQualify, "patch", Describe(context, storage));
}

void CheckVertexInput(Context& context, const Declarator& declarator,
                      const DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a vertex shader's input";
  constexpr Availability kDoubleAttributes =
      feature::Since(410, feature::kNever).Or(Extension::ARB_vertex_attrib_64bit);
  const SourceLoc loc = declarator.loc;
  const Type& element = ElementOf(context, declarator.type);
  if (element.is_struct()) context.Report(loc, kCannotBe, kSubject, "a struct");
  if (context.tree[declarator.type].is_array())
    context.Require(feature::Since(150, feature::kNever), loc,
                    "an array as a vertex shader's input");
  if (element.is_numeric() && element.scalar == ScalarKind::kDouble)
    context.Require(kDoubleAttributes, loc, "a double as a vertex shader's input");
  RejectFlags(context, loc, qualifiers, kInterfaceQualifiers, kSubject);
}

void CheckFragmentOutput(Context& context, const Declarator& declarator,
                         const DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a fragment shader's output";
  constexpr Error<> kBadIndex{"layout-value", "the 'index' of an output must be 0 or 1"};
  constexpr Error<int32_t> kTooHigh{
      "limit-exceeded", "each location must be less than gl_MaxDrawBuffers, which is {0}"};
  const SourceLoc loc = declarator.loc;
  const Type& element = ElementOf(context, declarator.type);
  if (element.is_struct()) context.Report(loc, kCannotBe, kSubject, "a struct");
  if (element.is_matrix()) context.Report(loc, kCannotBe, kSubject, "a matrix");
  if (Is64Bit(element)) context.Report(loc, kCannotBe, kSubject, "of a 64-bit type");
  RejectFlags(context, loc, qualifiers, kInterfaceQualifiers, kSubject);
  if (qualifiers.index != kUnset && qualifiers.location == kUnset)
    context.Report(loc, kOnlyQualifies, "index", "what has a 'location'");
  const int32_t limit = context.limit(Resource::kMaxDrawBuffers);
  if (qualifiers.index != kUnset && qualifiers.index > 1) context.Report(loc, kBadIndex);
  if (qualifiers.location != kUnset &&
      int64_t{qualifiers.location} + layout::LocationCount(context.types, declarator.type) >
          limit) {
    context.Report(loc, kTooHigh, limit);
  }
}

// ESSL 3.20, 4.3.4 and 4.3.6: what the rasteriser interpolates has a simple shape.
void CheckEsShape(Context& context, const Declarator& declarator, Storage storage) {
  const Type& type = context.tree[declarator.type];
  const auto reject = [&](Text shape) {
    context.Report(declarator.loc, kCannotBe, Describe(context, storage), shape);
  };
  if (type.is_array() && context.tree[type.element].is_array()) return reject("an array of arrays");
  if (type.is_array() && context.tree[type.element].is_struct())
    return reject("an array of structs");
  if (!type.is_struct()) return;
  for (const ast::Member& member : context.types.Members(declarator.type)) {
    if (context.tree[member.type].is_struct() || HoldsArray(context, member.type))
      return reject("a struct that holds an array or a struct");
  }
}

void CheckArrayed(Context& context, const Declarator& declarator, const ast::Qualifiers& qualifiers,
                  bool passes_through) {
  constexpr Error<Text> kNotArray{
      "needs-vertex-array", "{0} must be an array, with an element for each vertex or primitive"};
  if (IsArrayedInterface(context, qualifiers) && !passes_through &&
      !context.tree[declarator.type].is_array()) {
    context.Report(declarator.loc, kNotArray, Describe(context, qualifiers.storage));
  }
}

bool CheckStageHasInterface(Context& context, SourceLoc loc, const ast::Qualifiers& qualifiers) {
  constexpr Error<Text, Text> kHasNone{"wrong-stage",
                                       "a {0} shader cannot declare '{1}' variables"};
  const Stage stage = context.stage();
  const bool allowed = stage <= Stage::kFragment || qualifiers.Has(Qualifier::kPerTask) ||
                       Is(context, qualifiers.storage, Stage::kMesh, Storage::kOutput);
  const bool tolerated = feature::kRayStages.Has(stage);
  if (!allowed)
    ReportUnless(tolerated, context, loc, kHasNone, StageName(stage),
                 SpellingOf(qualifiers.storage));
  return allowed || tolerated;
}

uint32_t AlignUp(uint32_t offset, uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

layout::Layout FeedbackLayout(Context& context, TypeId type) {
  return context.layouts.Of(type, {ast::Packing::kScalar});
}

void RecordStride(Context& context, SourceLoc loc, uint32_t buffer, uint32_t stride) {
  constexpr Error<uint32_t, uint32_t> kChanged{
      "conflicting-layouts", "the stride of transform feedback buffer {0} was declared as {1}"};
  if (stride == kUnset) return;
  List<uint32_t>& strides = context.declarations.xfb_strides;
  if (buffer >= strides.size()) strides.resize(buffer + 1);
  if (strides[buffer] == 0) {
    strides[buffer] = stride + 1;
    context.unit.feedback_strides.push_back({buffer, stride, loc});
  }
  if (strides[buffer] != stride + 1) context.Report(loc, kChanged, buffer, strides[buffer] - 1);
}

bool MentionsFeedback(const ast::Qualifiers& qualifiers) {
  return (qualifiers.xfb_buffer & qualifiers.xfb_offset & qualifiers.xfb_stride) != kUnset;
}

void InheritOutputLayout(Context& context, const ast::Qualifiers& block, ast::Member& member) {
  constexpr Error<Text, uint32_t> kContradicts{
      "conflicting-layouts", "a member's '{0}' must be its block's, which is {1}"};
  ast::Qualifiers& own = member.qualifiers;
  const uint32_t stream = block.stream == kUnset ? 0 : block.stream;
  const uint32_t buffer =
      block.xfb_buffer == kUnset ? context.declarations.xfb_buffer : block.xfb_buffer;
  if (own.stream != kUnset && own.stream != stream)
    context.Report(member.loc, kContradicts, "stream", stream);
  if (own.xfb_buffer != kUnset && own.xfb_buffer != buffer)
    context.Report(member.loc, kContradicts, "xfb_buffer", buffer);
  own.stream = block.stream;
  if (!MentionsFeedback(own) && block.xfb_offset == kUnset) return;
  own.xfb_buffer = buffer;
  InheritOutputDefaults(context, member.loc, own);
  CheckFeedbackOffset(context, member.loc, member.type, own);
}

void AssignFeedbackOffsets(Context& context, uint32_t next, std::span<ast::Member> members) {
  for (ast::Member& member : members) {
    const layout::Layout layout = FeedbackLayout(context, member.type);
    uint32_t& offset = member.qualifiers.xfb_offset;
    if (offset == kUnset) offset = AlignUp(next, layout.alignment);
    next = offset + layout.size;
  }
}

// GLSL 4.60, 4.4.1. Lowering numbers the members that lack a location.
void CheckMemberLocations(Context& context, const Declarator& declarator,
                          const ast::Qualifiers& qualifiers, std::span<const ast::Member> members) {
  constexpr Error<> kSome{"missing-location",
                          "unless the block has a location, all its members or none must have one"};
  const auto has_location = [](const ast::Member& member) {
    return member.qualifiers.location != kUnset;
  };
  const auto located = std::ranges::find_if(members, has_location);
  if (located == members.end()) return;
  if (qualifiers.location == kUnset && !std::ranges::all_of(members, has_location))
    context.Report(declarator.loc, kSome);
  const Type& type = context.tree[declarator.type];
  const bool repeats = IsArrayedInterface(context, qualifiers)
                           ? context.tree[type.element].is_array()
                           : type.is_array();
  if (repeats)
    context.Report(declarator.loc, kCannotQualify, "location", "a member of an array of blocks");
}

}  // namespace

void CheckInterfaceVariable(Context& context, const Declarator& declarator,
                            const DeclaredQualifiers& qualifiers) {
  const SourceLoc loc = declarator.loc;
  const Storage storage = qualifiers.storage;
  if (!CheckStageHasInterface(context, loc, qualifiers) || declarator.type == TypeId::kNone) return;
  const bool vertex_input = Is(context, storage, Stage::kVertex, Storage::kInput);
  const bool fragment_output = Is(context, storage, Stage::kFragment, Storage::kOutput);
  const Type& element = ElementOf(context, declarator.type);
  if (!qualifiers.legacy_storage && !context.Has(feature::kGlsl130))
    context.Require(feature::kGlsl130, loc, "declaring a global variable 'in' or 'out'");
  if (CannotInterpolate(element) &&
      !context.Require(feature::kGlsl130, loc, "an integer input or output"))
    return;
  if (qualifiers.location != kUnset) {
    context.Require(vertex_input || fragment_output
                        ? feature::kAttributeLocations.Or(Extension::ARB_separate_shader_objects)
                        : feature::kVaryingLocations,
                    loc, "a location here");
  }
  if (qualifiers.Has(Qualifier::kPerTask)) context.Report(loc, kOnlyQualifies, "taskNV", "a block");
  CheckValue(context, loc, declarator.type, qualifiers);
  CheckFlat(context, loc, declarator.type, qualifiers, false);
  CheckComponent(context, loc, declarator.type, qualifiers);
  CheckArrayed(context, declarator, qualifiers, qualifiers.layouts.Has(LayoutId::kPassthrough));
  if (qualifiers.index != kUnset && !fragment_output)
    context.Report(loc, kOnlyQualifies, "index", "a fragment shader's output");
  if (vertex_input) return CheckVertexInput(context, declarator, qualifiers);
  if (fragment_output) CheckFragmentOutput(context, declarator, qualifiers);
  if (element.is_struct() && !fragment_output)
    context.Require(feature::Since(150, 300), loc, "a struct as an input or output");
  if (context.dialect.es && Stages{Stage::kVertex, Stage::kFragment}.Has(context.stage()) &&
      !IsArrayedInterface(context, qualifiers)) {
    CheckEsShape(context, declarator, storage);
  }
}

void CheckInterfaceBlock(Context& context, const Declarator& declarator,
                         const DeclaredQualifiers& qualifiers) {
  const SourceLoc loc = declarator.loc;
  const Storage storage = qualifiers.storage;
  if (!CheckStageHasInterface(context, loc, qualifiers)) return;
  context.Require(feature::kInterfaceBlocks, loc, "an 'in' or 'out' block");
  if (Is(context, storage, Stage::kVertex, Storage::kInput) ||
      Is(context, storage, Stage::kFragment, Storage::kOutput)) {
    context.Report(loc, kCannotBe, Describe(context, storage), "a block");
  }
  if (qualifiers.location != kUnset)
    context.Require(feature::kBlockLocations, loc, "a location on a block");
  const Type& type = context.tree[declarator.type];
  if (type.is_array() && context.tree[type.element].is_array())
    context.Require(feature::kDesktop, loc, "an array of arrays of blocks");
  CheckArrayed(context, declarator, qualifiers, qualifiers.layouts.Has(LayoutId::kPassthrough));
}

void CheckInterfaceMember(Context& context, ast::Member& member) {
  const ast::Qualifiers& qualifiers = member.qualifiers;
  if (qualifiers.Has(Qualifier::kPerTask) || ast::HasBuiltinPrefix(context.Text(member.name)))
    return;
  if (qualifiers.location != kUnset)
    context.Require(feature::kBlockLocations, member.loc, "a location on a member");
  CheckValue(context, member.loc, member.type, qualifiers);
  CheckFlat(context, member.loc, member.type, qualifiers, true);
  CheckComponent(context, member.loc, member.type, qualifiers);
  if (qualifiers.Has(Qualifier::kPerView))
    member.type = SizeViews(context, member.loc, member.type, 0);
}

TypeId SizeViews(Context& context, SourceLoc loc, TypeId id, uint32_t depth) {
  constexpr Error<int32_t> kWrongSize{
      "view-array",
      "'perviewNV' needs an array of views, of size gl_MaxMeshViewCountNV ({0}) or none"};
  const Type type = context.tree[id];
  const int32_t views = context.limit(Resource::kMaxMeshViewCountNV);
  if (type.is_array() && depth != 0)
    return context.types.Array(SizeViews(context, loc, type.element, depth - 1), type.count);
  if (type.is_unsized_array())
    return context.types.Array(type.element, static_cast<uint32_t>(views));
  if (!type.is_array() || int64_t{type.count} != views) context.Report(loc, kWrongSize, views);
  return id;
}

void InheritOutputDefaults(Context& context, SourceLoc loc, ast::Qualifiers& qualifiers) {
  if (qualifiers.stream == kUnset) qualifiers.stream = context.declarations.stream;
  if (!MentionsFeedback(qualifiers)) return;
  AddMode(context, loc, spv::ExecutionMode::Xfb);
  if (qualifiers.xfb_buffer == kUnset) qualifiers.xfb_buffer = context.declarations.xfb_buffer;
  RecordStride(context, loc, qualifiers.xfb_buffer, qualifiers.xfb_stride);
}

void CheckFeedbackOffset(Context& context, SourceLoc loc, TypeId type,
                         const ast::Qualifiers& qualifiers) {
  constexpr Error<uint32_t> kMisaligned{"misaligned-offset",
                                        "'xfb_offset' must be a multiple of {0} here"};
  if (qualifiers.xfb_offset == kUnset) return;
  if (context.tree[type].is_unsized_array() && !IsArrayedInterface(context, qualifiers))
    return context.Report(loc, kCannotQualify, "xfb_offset", "an array without a size");
  const uint32_t alignment = FeedbackLayout(context, type).alignment;
  if (qualifiers.xfb_offset % alignment != 0) context.Report(loc, kMisaligned, alignment);
}

void LayOutInterfaceBlock(Context& context, const Declarator& declarator,
                          ast::Qualifiers& qualifiers, std::span<ast::Member> members) {
  CheckMemberLocations(context, declarator, qualifiers, members);
  if (qualifiers.storage != Storage::kOutput) return;
  InheritOutputDefaults(context, declarator.loc, qualifiers);
  for (ast::Member& member : members) InheritOutputLayout(context, qualifiers, member);
  for (const ast::Member& member : members) {
    if (member.qualifiers.xfb_buffer != kUnset)
      qualifiers.xfb_buffer = member.qualifiers.xfb_buffer;
  }
  if (qualifiers.xfb_offset == kUnset) return;
  CheckFeedbackOffset(context, declarator.loc, context.types.WithoutArrays(declarator.type),
                      qualifiers);
  AssignFeedbackOffsets(context, qualifiers.xfb_offset, members);
  qualifiers.xfb_offset = kUnset;
}

void FinishTransformFeedback(Context& context) {
  const List<uint32_t>& strides = context.declarations.xfb_strides;
  if (strides.empty()) return;
  const auto finish = [&](ast::Qualifiers& qualifiers) {
    if (qualifiers.xfb_buffer < strides.size())
      qualifiers.xfb_stride = strides[qualifiers.xfb_buffer] - 1;
  };
  for (ast::VariableId id : context.unit.globals) {
    ast::Variable& variable = context.tree[id];
    if (variable.storage() != Storage::kOutput) continue;
    finish(variable.qualifiers);
    const TypeId element = context.types.WithoutArrays(variable.type);
    if (!context.types.IsBlock(element)) continue;
    for (ast::Member& member : context.types.Members(element)) finish(member.qualifiers);
  }
}

}  // namespace shale::glsl
