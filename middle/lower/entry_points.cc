#include "middle/lower/entry_points.h"

#include <cstdint>
#include <iterator>

#include "middle/ast/queries.h"
#include "middle/lower/calls.h"
#include "middle/lower/constants.h"
#include "middle/lower/convert.h"
#include "middle/lower/types.h"
#include "middle/lower/variables.h"

namespace shale::lower {
namespace {

using ir::Id;
using spv::ExecutionModel;

// In the order of Stage.
constexpr ExecutionModel kModels[] = {
    ExecutionModel::Vertex,
    ExecutionModel::TessellationControl,
    ExecutionModel::TessellationEvaluation,
    ExecutionModel::Geometry,
    ExecutionModel::Fragment,
    ExecutionModel::GLCompute,
    ExecutionModel::TaskEXT,
    ExecutionModel::MeshEXT,
    ExecutionModel::RayGenerationKHR,
    ExecutionModel::IntersectionKHR,
    ExecutionModel::AnyHitKHR,
    ExecutionModel::ClosestHitKHR,
    ExecutionModel::MissKHR,
    ExecutionModel::CallableKHR,
};
static_assert(std::size(kModels) == kStageCount);

ExecutionModel ModelOf(const ast::EntryPoint& source) {
  if (!source.nv_mesh_model) return kModels[Raw(source.stage)];
  return source.stage == Stage::kTask ? ExecutionModel::TaskNV : ExecutionModel::MeshNV;
}

// An entry point whose function is missing does nothing.
ast::FunctionId FunctionOf(ast::Tree& tree, const ast::EntryPoint& source) {
  if (source.function != ast::FunctionId::kNone) return source.function;
  return tree.functions.Add({.name = tree.compilation.names.Intern("main"),
                             .result = ast::kVoidType,
                             .body = tree.AddStmt({})});
}

void AddMode(Context& context, ir::EntryPoint& entry, spv::ExecutionMode mode,
             const OperandList& operands) {
  entry.modes.push_back({mode, context.arena.Copy(operands.span())});
}

Id Dimension(Context& context, ast::ExprId size) {
  if (size == ast::ExprId::kNone) return context.module.Uint(1);
  if (context.tree[size].is_constant()) {
    return context.module.Uint(static_cast<uint32_t>(context.tree.ScalarAt(size)));
  }
  return Convert(context, LowerGlobalValue(context, size), context.tree[size].type, ast::kUintType);
}

// The value that a dimension has unless it is specialised, where that is plain to see.
uint32_t DefaultOf(const ir::Module& module, Id size) {
  const ir::Inst& inst = module[size];
  return inst.op() == spv::Op::OpConstant || inst.op() == spv::Op::OpSpecConstant ? inst.word(0)
                                                                                  : 1;
}

void AddSizeBuiltIn(Context& context, const OperandList& sizes) {
  const Id builtin = context.module.AddGlobal(
      ir::Kind::kSpecConstant, spv::Op::OpSpecConstantComposite,
      ValueType(context, ast::VectorType(ScalarKind::kUint, 3)), sizes.span());
  context.module.Decorate(builtin, spv::Decoration::BuiltIn,
                          {ir::Literal(spv::BuiltIn::WorkgroupSize)});
}

// LocalSizeId needs Vulkan 1.3, but is the only way for entry points to have sizes of their own.
void AddWorkgroupSize(Context& context, const ast::EntryPoint& source, ir::EntryPoint& entry) {
  using enum spv::ExecutionMode;
  if (FindMode(source, LocalSize) != nullptr || FindMode(source, LocalSizeId) != nullptr) return;
  OperandList sizes(context);
  bool is_specialized = false;
  for (const ast::ExprId size : source.workgroup_size) {
    const Id value = Dimension(context, size);
    is_specialized |= !context.module[value].is_constant();
    sizes.Add(value);
  }
  // A rate of tile shading takes the place of the mode.
  if (FindMode(source, TileShadingRateQCOM) != nullptr) {
    if (source.workgroup_size[0] != ast::ExprId::kNone) AddSizeBuiltIn(context, sizes);
    return;
  }
  if (is_specialized) {
    const bool has_several = context.unit.entry_points.size() > 1;
    if (context.version >= (has_several ? SpirvVersion::k1_2 : SpirvVersion::k1_6)) {
      return AddMode(context, entry, LocalSizeId, sizes);
    }
    AddSizeBuiltIn(context, sizes);
  }
  for (ir::Operand& size : sizes.span()) size = ir::Literal(DefaultOf(context.module, size.id()));
  AddMode(context, entry, LocalSize, sizes);
}

// A variable that the language declares is left out unless the code uses it.
bool IsAlwaysInInterface(const ast::Variable& variable) {
  const ast::Storage storage = variable.storage();
  return (storage == ast::Storage::kInput || storage == ast::Storage::kOutput) &&
         !variable.qualifiers.Has(ast::Qualifier::kPredeclared);
}

void AddInterface(Context& context, const ast::EntryPoint& source, ir::EntryPoint& entry) {
  for (const ast::VariableId variable : source.interface) {
    entry.interface.push_back(PlaceOf(context, variable).base);
  }
  if (context.unit.entry_points.size() > 1) return;
  for (const ast::VariableId variable : context.unit.globals) {
    if (IsAlwaysInInterface(context.tree[variable])) {
      entry.interface.push_back(PlaceOf(context, variable).base);
    }
  }
}

}  // namespace

void LowerEntryPoint(Context& context, const ast::EntryPoint& source) {
  context.stage = source.stage;
  ir::EntryPoint entry(context.arena);
  entry.model = ModelOf(source);
  const ast::FunctionId function = FunctionOf(context.tree, source);
  entry.name = source.name != Symbol::kNone ? source.name : context.tree[function].name;
  entry.function = EntryPointInstance(context, function).function->id;
  for (const ast::ExecutionMode& mode : source.modes) {
    OperandList operands(context);
    for (const ast::ExprId operand : mode.operands) AddGlobalOperand(context, operand, operands);
    AddMode(context, entry, mode.mode, operands);
  }
  if (source.stage >= Stage::kCompute && source.stage <= Stage::kMesh)
    AddWorkgroupSize(context, source, entry);
  AddInterface(context, source, entry);
  context.module.entry_points.push_back(entry);
}

}  // namespace shale::lower
