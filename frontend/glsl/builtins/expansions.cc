#include "frontend/glsl/builtins/expansions.h"

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/builtins/expansions.h"
#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/types.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/modes.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/requirements.h"
#include "middle/ast/queries.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Storage;

bool IsInput(const ast::Tree& tree, ExprId place) {
  const ast::VariableId variable = ast::TraceAccess(tree, place).variable;
  return variable != ast::VariableId::kNone && tree[variable].storage() == Storage::kInput;
}

// Whether the source selects a field on the way to `place`. A nameless block's members are not
// fields.
bool SelectsField(const ast::Tree& tree, ExprId place) {
  for (; tree[place].kind != ExprKind::kVariable; place = tree[place].operands[0]) {
    if (tree[place].kind != ExprKind::kMember) continue;
    const ast::Expr& base = tree[tree[place].operands[0]];
    if (base.kind != ExprKind::kVariable || tree[base.variable()].name != Symbol::kNone)
      return true;
  }
  return false;
}

ExprId AddressAtLocation(Call& call, ExprId location, std::string_view what, auto is_candidate) {
  constexpr Error<std::string_view, int64_t> kNoneThere{"no-variable-at-location",
                                                        "no {0} is declared with location {1}"};
  const std::optional<int64_t> wanted = sema::RequireInteger(call.context, location, "a location");
  if (!wanted) return ExprId::kNone;
  for (ast::VariableId id : call.context.unit.globals) {
    const ast::Qualifiers& qualifiers = call.tree[id].qualifiers;
    if (qualifiers.location == *wanted && is_candidate(qualifiers))
      return call.b.Address(call.b.Variable(id));
  }
  return call.context.Fail(call.loc, kNoneThere, what, *wanted);
}

bool HasInterlockMode(const Context& context) {
  using Mode = spv::ExecutionMode;
  for (uint32_t mode = Raw(Mode::PixelInterlockOrderedEXT);
       mode <= Raw(Mode::ShadingRateInterlockUnorderedEXT); ++mode) {
    if (HasMode(context, static_cast<Mode>(mode))) return true;
  }
  return false;
}

}  // namespace

ExprId Zero(Call& call, Operands /*operands*/) { return call.b.Zero(call.type); }

ExprId FixedTransform(Call& call, Operands /*operands*/) {
  const auto use = [&](std::string_view name) {
    return UseBuiltinVariable(call.context, call.context.compilation.names.Intern(name), call.loc)
        .value_or(ExprId::kNone);
  };
  return call.b.Binary(ast::Operator::kMatrixProduct, use("gl_ModelViewProjectionMatrix"),
                       use("gl_Vertex"));
}

ExprId PrintFormat(Call& call, Operands operands) {
  for (const ExprId argument : call.arguments) {
    if (call.tree.TypeOf(argument).contents.Has(ast::Holds::kUnsizedArray))
      return call.Reject("each argument", "of a known size");
  }
  return operands[0];
}

ExprId SaturatedConvert(Call& call, Operands operands) {
  const ast::TypeId type = call.tree[operands[0]].type;
  const ast::Type to = call.tree[type];
  const ast::Type from = call.tree.TypeOf(operands[1]);
  const auto is_float8 = [](ScalarKind kind) { return IsFloat(kind) && BitsOf(kind) == 8; };
  const bool has_scalars = to.is_numeric() || to.kind == ast::TypeKind::kCooperative;
  if (!has_scalars || from.kind != to.kind || from.count != to.count || !is_float8(to.scalar) ||
      is_float8(from.scalar) || from.scalar == ScalarKind::kBool)
    return call.NoOverload();
  if (IsSpirvType(call.tree.types, type, spv::Op::OpTypeCooperativeMatrixKHR) &&
      !CheckMatrixConversion(call.context, call.loc, call.tree[operands[1]].type, type))
    return ExprId::kNone;
  const spv::Op op = IsFloat(from.scalar)    ? spv::Op::OpFConvert
                     : IsSigned(from.scalar) ? spv::Op::OpConvertSToF
                                             : spv::Op::OpConvertUToF;
  const ast::Instruction convert{
      .opcode = Raw(op),
      .name = call.name,
      .decoration = spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT};
  return call.b.Assign(operands[0], call.b.Op(convert, type, {operands[1]}));
}

// GLSL 4.60, 8.14.2. SPIR-V interpolates through a pointer, so a swizzle is applied afterwards.
ExprId Interpolate(Call& call, Operands operands, GLSLstd450 op) {
  const ast::Expr interpolant = call.tree[operands[0]];
  const bool is_swizzle = interpolant.kind == ExprKind::kSwizzle;
  if (!IsInput(call.tree, operands[0]))
    return call.Reject("the first argument", "an input, or a part of one");
  const bool is_component = is_swizzle || (interpolant.kind == ExprKind::kIndex &&
                                           call.tree.TypeOf(interpolant.operands[0]).is_vector());
  if (is_component && !call.Require(feature::Since(440, builtins::kNever), "of a component"))
    return ExprId::kNone;
  if (call.context.dialect.es && SelectsField(call.tree, operands[0]))
    return call.Reject("the first argument", "a whole input or an element of one, not a field");
  // Only this extension lets the instructions take 16-bit floats.
  if (call.tree[interpolant.type].scalar == ScalarKind::kFloat16)
    sema::AddSpirvExtension(call.context, "SPV_AMD_gpu_shader_half_float");
  const ExprId parts[] = {is_swizzle ? interpolant.operands[0] : call.b.Address(operands[0]),
                          operands.back()};
  if (is_swizzle)
    return call.b.Swizzle(Interpolate(call, Operands(parts, operands.size()), op),
                          interpolant.swizzle());
  return call.b.Op(op, interpolant.type, Operands(parts, operands.size()), call.name);
}

ExprId ExplicitInterpolant(Call& call, Operands operands) {
  if (!IsInput(call.tree, operands[0]) ||
      !ast::TraceAccess(call.tree, operands[0])
           .qualifiers.Has(ast::Qualifier::kExplicitInterpolation))
    return call.Reject("the first argument", "an input declared '__explicitInterpAMD'");
  return call.b.Address(operands[0]);
}

bool CheckUnconditional(Call& call) {
  constexpr Error<std::string_view, std::string_view> kMisplaced{"misplaced-call",
                                                                 "'{0}' cannot be called {1}"};
  const Flow& flow = call.context.flow;
  if (flow.in_entry_point && flow.depth == 0 && !flow.after_return) return true;
  call.context.Report(call.loc, kMisplaced, call.name,
                      !flow.in_entry_point ? "outside the entry point"
                      : flow.depth != 0    ? "inside control flow"
                                           : "after a return");
  return false;
}

// GL_ARB_fragment_shader_interlock: one critical section, which is ordered by pixel by default.
ExprId Interlock(Call& call, Operands /*operands*/, spv::Op op) {
  constexpr Error<std::string_view> kOutOfTurn{
      "interlock-out-of-turn",
      "'{0}' is out of turn: a shader may begin an interlock once, and then end it once"};
  if (!CheckUnconditional(call)) return ExprId::kNone;
  const bool begins = op == spv::Op::OpBeginInvocationInterlockEXT;
  uint8_t& calls = call.context.builtins.interlock_calls;
  if (calls++ != (begins ? 0 : 1)) return call.context.Fail(call.loc, kOutOfTurn, call.name);
  if (!HasInterlockMode(call.context))
    AddMode(call.context, call.loc, spv::ExecutionMode::PixelInterlockOrderedEXT);
  return call.Op(op, ast::kVoidType, {});
}

ExprId Lane(Call& call, Operands operands) {
  if (call.context.compilation.target.spirv >= SpirvVersion::k1_5 ||
      IsConstantExpression(call.tree[operands[0]]))
    return operands[0];
  return call.Reject("the invocation", "a constant expression before SPIR-V 1.5");
}

ExprId ClusterSize(Call& call, Operands operands) {
  const std::optional<int64_t> size = sema::IntegerValue(call.tree, operands[0]);
  return !size || std::has_single_bit(static_cast<uint64_t>(*size))
             ? operands[0]
             : call.Reject("the cluster size", "a power of 2");
}

ExprId EmitMeshTasks(Call& call, Operands operands) {
  List<ExprId> all(call.context.arena, 4);
  all.append(operands);
  for (ast::VariableId id : call.context.unit.globals) {
    if (call.tree[id].storage() == Storage::kTaskPayload && all.size() == operands.size())
      all.push_back(call.b.Address(call.b.Variable(id)));
  }
  return call.Op(spv::Op::OpEmitMeshTasksEXT, ast::kVoidType, all.span());
}

ExprId SetMeshOutputs(Call& call, Operands operands) {
  const auto exceeds = [&](ExprId count, spv::ExecutionMode mode) {
    return sema::IntegerValue(call.tree, count).value_or(0) >
           ModeValue(call.context, mode).value_or(~0u);
  };
  if (exceeds(operands[0], spv::ExecutionMode::OutputVertices))
    return call.Reject("the vertex count", "at most 'max_vertices'");
  if (exceeds(operands[1], spv::ExecutionMode::OutputPrimitivesEXT))
    return call.Reject("the primitive count", "at most 'max_primitives'");
  return call.Op(spv::Op::OpSetMeshOutputsEXT, ast::kVoidType, operands);
}

ExprId Payload(Call& call, Operands operands) {
  return AddressAtLocation(call, operands[0], "ray payload", [](const ast::Qualifiers& qualifiers) {
    return qualifiers.storage == Storage::kRayPayload ||
           qualifiers.storage == Storage::kIncomingRayPayload;
  });
}

ExprId CallableData(Call& call, Operands operands) {
  return AddressAtLocation(call, operands[0], "callable data",
                           [](const ast::Qualifiers& qualifiers) {
                             return qualifiers.storage == Storage::kCallableData ||
                                    qualifiers.storage == Storage::kIncomingCallableData;
                           });
}

ExprId HitAttributes(Call& call, Operands operands) {
  return AddressAtLocation(
      call, operands[0], "hit object attribute", [](const ast::Qualifiers& qualifiers) {
        return qualifiers.storage_class == spv::StorageClass::HitObjectAttributeNV ||
               qualifiers.storage_class == spv::StorageClass::HitObjectAttributeEXT;
      });
}

}  // namespace shale::glsl
