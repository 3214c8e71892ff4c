#include "frontend/hlsl/interface/mesh.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/stage_variables.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/interface/transfers.h"
#include "frontend/sema/builder.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Storage;
using ast::TypeId;
using Mode = spv::ExecutionMode;

constexpr Error<Symbol, std::string_view> kBadParameter{"mesh-parameter", "'{0}' {1}"};
constexpr Error<std::string_view> kMissingParameter{"mesh-parameter-missing",
                                                    "a mesh shader needs an 'out {0}' parameter"};
constexpr Error<> kWholeOutput{"mesh-output-whole",
                               "a mesh shader's output must be written one element at a time"};
constexpr Error<TypeId> kBadPayload{"mesh-payload",
                                    "a payload must be a struct of numbers, not '{0}'"};

constexpr Error<Symbol> kSharedOutput{
    "mesh-output-shared",
    "'{0}' could stand for the outputs of several entry points; compile them separately"};

constexpr Modifiers kOutputs = {Modifier::kVertices, Modifier::kPrimitives, Modifier::kIndices};

Modifiers RoleOf(const Context& context, ast::VariableId parameter) {
  return context.DetailsOf(parameter).modifiers & kOutputs;
}

void PlanIndices(Entry& entry, Argument& argument, const ast::Variable& element, uint32_t count) {
  constexpr struct {
    Mode mode;
    spv::BuiltIn builtin;
    const char* complaint;
  } kTopologies[] = {
      {Mode::OutputPoints, spv::BuiltIn::PrimitivePointIndicesEXT, "must be an array of uint"},
      {Mode::OutputLinesEXT, spv::BuiltIn::PrimitiveLineIndicesEXT, "must be an array of uint2"},
      {Mode::OutputTrianglesEXT, spv::BuiltIn::PrimitiveTriangleIndicesEXT,
       "must be an array of uint3"}};
  for (uint32_t i = 0; i < 3; ++i) {
    if (!entry.HasMode(kTopologies[i].mode)) continue;
    if (element.type != ast::ScalarOrVectorType(ScalarKind::kUint, i + 1))
      entry.context.Report(element.loc, kBadParameter, element.name, kTopologies[i].complaint);
    argument.output = entry.signature.AddBuiltIn(
        element,
        entry.point.nv_mesh_model ? spv::BuiltIn::PrimitiveIndicesNV : kTopologies[i].builtin,
        {.output = true, .vertices = count});
  }
}

void PlanPayload(Entry& entry, Argument& argument) {
  Context& context = entry.context;
  ast::Variable& parameter = context.tree[argument.parameter];
  if (parameter.storage() != Storage::kInParameter)
    context.Report(parameter.loc, kBadParameter, parameter.name, "must be an 'in' parameter");
  if (entry.point.nv_mesh_model) {
    argument.input = entry.signature.Add(parameter, kNoDetails, {.per_task = true});
    return;
  }
  const ast::VariableId payload = AddGlobalVariable(
      context,
      {parameter.name, parameter.type, parameter.loc, {}, {.storage = Storage::kTaskPayload}});
  entry.point.interface.push_back(payload);
  argument.value = sema::Builder(context, parameter.loc).Variable(payload);
  if (!parameter.qualifiers.Has(ast::Qualifier::kWritten))
    parameter.qualifiers.storage = Storage::kReferenceParameter;
}

ExprId GroupBarrier(sema::Builder& b) {
  using Semantics = spv::MemorySemanticsMask;
  const ExprId scope = b.Uint(Raw(spv::Scope::Workgroup));
  return b.Op(spv::Op::OpControlBarrier, ast::kVoidType,
              {scope, scope, b.Uint(Raw(Semantics::AcquireRelease | Semantics::WorkgroupMemory))});
}

ExprId DispatchNv(Context& context, sema::Builder& b, View<ExprId> counts, ExprId payload) {
  const ExprId tasks = b.Binary(ast::Operator::kMultiply, counts[0],
                                b.Binary(ast::Operator::kMultiply, counts[1], counts[2]));
  b.Bind(GroupBarrier(b));
  b.Bind(b.Assign(b.Variable(BuiltInVariable(context, spv::BuiltIn::TaskCountNV, Storage::kOutput,
                                             ast::kUintType)),
                  tasks));
  const Signature*& signature = InterfaceOf(context).task_outputs;
  const TypeId type = context.tree[payload].type;
  if (signature == nullptr || InterfaceOf(context).task_payload_type != type) {
    auto* made = context.arena.New<Signature>(context, Stage::kTask);
    made->Add({.name = context.compilation.names.Intern("payload"), .type = type, .loc = b.loc()},
              kNoDetails, {.output = true, .per_task = true});
    DeclareStageVariables(*made);
    signature = made;
    InterfaceOf(context).task_payload_type = type;
  }
  Transfers transfers(*signature, b.loc());
  transfers.Store(Port{.end = signature->leaves.size()}, b.Bind(payload));
  return b.Finish(b.Statement(transfers.TakeStatement()));
}

// A write to part of one element of an output parameter.
struct OutputAccess {
  const Port* port;
  ExprId element;  // The kIndex of the parameter, or none if the whole is written.
  List<uint32_t> path;
  bool ends_at_path = true;
};

class Redirector {
 public:
  Redirector(Entry& entry, View<Argument> arguments)
      : entry_(entry),
        context_(entry.context),
        tree_(context_.tree),
        arguments_(arguments),
        of_other_entry_points_(context_.arena) {
    for (const ast::FunctionId function : context_.unit.functions) {
      if (function == entry.function || !context_.DetailsOf(function).Find(AttributeKind::kShader))
        continue;
      for (const ast::VariableId parameter : tree_[function].parameters)
        of_other_entry_points_[parameter] = true;
    }
  }

  void Run() {
    if (context_.options.library && !context_.compilation.diagnostics.has_errors())
      RefuseSharedHelpers();
    const uint32_t bound = tree_.exprs.bound();
    for (uint32_t i = 1; i < bound; ++i) RedirectPlace(ExprId{i});
    for (uint32_t i = 1; i < bound; ++i) {
      const ast::Expr expr = tree_[ExprId{i}];
      if (expr.kind == ExprKind::kAssign || expr.kind == ExprKind::kAddress ||
          (expr.kind == ExprKind::kUnary && ast::IsIncrement(expr.op))) {
        WriteThrough(ExprId{i}, expr.operands[0]);
      }
      if (expr.kind != ExprKind::kCall) continue;
      for (size_t k = 0; k < expr.operands.size(); ++k) {
        const ast::VariableId parameter = tree_[expr.function()].parameters[k];
        if (tree_[parameter].storage() != Storage::kInParameter &&
            RoleOf(context_, parameter).empty()) {
          WriteThrough(ExprId{i}, expr.operands[k]);
        }
      }
    }
  }

 private:
  // A helper's parameter stands for the entry point's that has the same role.
  const Port* PortOf(ast::VariableId variable) const {
    const Modifiers role = RoleOf(context_, variable);
    if (role.empty() || of_other_entry_points_.Get(variable)) return nullptr;
    for (const Argument& argument : arguments_) {
      if (RoleOf(context_, argument.parameter) == role &&
          tree_[argument.parameter].type == tree_[variable].type) {
        return &argument.output;
      }
    }
    return nullptr;
  }

  // A helper's writes can be redirected to only one entry point's outputs.
  void RefuseSharedHelpers() {
    List<ast::VariableId> rivals(context_.arena);
    List<ast::VariableId> claimed(context_.arena);
    for (const ast::FunctionId function : context_.unit.functions) {
      if (function == entry_.function) continue;
      for (const ast::VariableId parameter : tree_[function].parameters) {
        if (PortOf(parameter) != nullptr) claimed.push_back(parameter);
        if (of_other_entry_points_.Get(parameter)) rivals.push_back(parameter);
      }
    }
    for (const ast::VariableId helper : claimed) {
      const auto fits = [&](ast::VariableId rival) {
        return RoleOf(context_, rival) == RoleOf(context_, helper) &&
               tree_[rival].type == tree_[helper].type;
      };
      if (std::ranges::any_of(rivals, fits))
        context_.Report(tree_[helper].loc, kSharedOutput, tree_[helper].name);
    }
  }

  std::optional<OutputAccess> Trace(ExprId id) {
    const auto is_step = [&](ExprId step) {
      return tree_[step].kind > ExprKind::kVariable && tree_[step].kind <= ExprKind::kBitField;
    };
    ExprId root = id;
    for (uint32_t depth = 0; is_step(root) && depth < context_.compilation.limits.nesting; ++depth)
      root = tree_[root].operands[0];
    const Port* port =
        tree_[root].kind == ExprKind::kVariable ? PortOf(tree_[root].variable()) : nullptr;
    if (port == nullptr) return std::nullopt;

    List<ExprId> steps(context_.arena);
    for (; id != root; id = tree_[id].operands[0]) steps.push_back(id);
    OutputAccess access{port, steps.empty() ? ExprId::kNone : steps.back(),
                        List<uint32_t>(context_.arena)};
    for (uint32_t i = steps.size(); i > 1 && access.ends_at_path; --i) {
      const ast::Expr& step = tree_[steps[i - 2]];
      const bool picks_struct = step.kind == ExprKind::kIndex &&
                                tree_[tree_.types.WithoutArrays(step.type)].is_struct() &&
                                tree_[step.operands[1]].is_constant();
      access.ends_at_path = step.kind == ExprKind::kMember || picks_struct;
      if (!access.ends_at_path) break;
      access.path.push_back(picks_struct ? static_cast<uint32_t>(tree_.ScalarAt(step.operands[1]))
                                         : step.member());
    }
    return access;
  }

  // A value that has a variable to itself is simply replaced by it.
  void RedirectPlace(ExprId id) {
    if (tree_[id].kind != ExprKind::kMember && tree_[id].kind != ExprKind::kIndex) return;
    const std::optional<OutputAccess> access = Trace(id);
    if (!access || !access->ends_at_path) return;
    const Transfers transfers(entry_.signature, tree_[id].loc);
    for (const Leaf& leaf : entry_.signature.LeavesOf(*access->port)) {
      if (!std::ranges::equal(leaf.path, access->path) || !transfers.IsDirect(leaf)) continue;
      sema::Builder b(context_, tree_[id].loc);
      const ExprId place = b.Index(b.Variable(leaf.variable), tree_[access->element].operands[1]);
      tree_.exprs[id] = tree_[place];
    }
  }

  // Anything else is written to the parameter, and then copied from it.
  void WriteThrough(ExprId writer, ExprId place) {
    const std::optional<OutputAccess> access = Trace(place);
    if (!access) return;
    const ast::Expr original = tree_[writer];
    if (access->element == ExprId::kNone || original.kind == ExprKind::kAddress)
      return context_.Report(original.loc, kWholeOutput);
    sema::Builder b(context_, original.loc);
    ExprId& vertex = tree_[access->element].operands[1];
    vertex = b.Bind(vertex);
    const ExprId result = b.Bind(tree_.exprs.Add(original));
    Transfers transfers(entry_.signature, original.loc);
    for (const Leaf& leaf : entry_.signature.LeavesOf(*access->port)) {
      if (std::ranges::mismatch(access->path, leaf.path).in1 == access->path.end())
        transfers.Store(leaf, b.Index(tree_[access->element].operands[0], vertex), vertex);
    }
    const ExprId copy = b.Statement(transfers.TakeStatement());
    const ExprId whole = b.Finish(original.type == ast::kVoidType ? copy : b.Comma({copy, result}));
    tree_.exprs[writer] = tree_[whole];
  }

  Entry& entry_;
  Context& context_;
  ast::Tree& tree_;
  View<Argument> arguments_;
  SideTable<ast::VariableId, bool> of_other_entry_points_;
};

}  // namespace

ExprId SetMeshOutputCounts(Context& context, SourceLoc loc, View<ExprId> counts) {
  RequireStage(context, loc, Stage::kMesh, "SetMeshOutputCounts");
  sema::Builder b(context, loc);
  if (!UsesNvMeshShaders(context))
    return b.Op(spv::Op::OpSetMeshOutputsEXT, ast::kVoidType, counts, "SetMeshOutputCounts");
  const ExprId primitives = b.Variable(
      BuiltInVariable(context, spv::BuiltIn::PrimitiveCountNV, Storage::kOutput, ast::kUintType));
  return b.Comma({counts[0], b.Assign(primitives, counts[1]), b.Statement(ast::StmtId::kNone)});
}

ExprId DispatchMesh(Context& context, SourceLoc loc, View<ExprId> counts, ExprId payload) {
  RequireStage(context, loc, Stage::kTask, "DispatchMesh");
  const ast::Expr value = context.tree[payload];
  const ast::Type& type = context.types[value.type];
  if (!type.is_struct() || type.contents.Has(ast::Holds::kOpaque))
    return context.Fail(value.loc, kBadPayload, value.type);
  sema::Builder b(context, loc);
  const ExprId groups[] = {b.Bind(counts[0]), b.Bind(counts[1]), b.Bind(counts[2])};
  if (UsesNvMeshShaders(context)) return DispatchNv(context, b, groups, payload);

  // A `groupshared` payload is the task's memory itself. Any other is copied there.
  const bool is_variable = value.kind == ExprKind::kVariable;
  const Storage storage = is_variable ? context.tree[value.variable()].storage() : Storage::kLocal;
  if (storage == Storage::kShared || storage == Storage::kTaskPayload) {
    if (context.options.library || context.options.stage == Stage::kTask)
      context.tree[value.variable()].qualifiers.storage = Storage::kTaskPayload;
  } else {
    const ExprId memory = b.Variable(VariableFor(context, Storage::kTaskPayload, value.type));
    b.Bind(b.Assign(memory, payload));
    payload = memory;
  }
  b.Bind(GroupBarrier(b));
  return b.Finish(b.Op(spv::Op::OpEmitMeshTasksEXT, ast::kVoidType,
                       {groups[0], groups[1], groups[2], b.Address(payload)}, "DispatchMesh"));
}

bool PlanMeshArgument(Entry& entry, Argument& argument) {
  Context& context = entry.context;
  const Details& details = context.DetailsOf(argument.parameter);
  if (details.modifiers.Has(Modifier::kPayload)) {
    PlanPayload(entry, argument);
    return true;
  }
  if (!details.modifiers.Has(kOutputs)) return false;
  ast::Variable element = context.tree[argument.parameter];
  const ast::Type array = context.types[element.type];
  argument.writes_through = true;
  if (element.storage() != Storage::kOutParameter)
    context.Report(element.loc, kBadParameter, element.name, "must be an 'out' parameter");
  if (!array.is_array() || array.count == 0 || context.types[array.element].is_array()) {
    context.Report(element.loc, kBadParameter, element.name, "must be an array of one dimension");
    return true;
  }
  element.type = array.element;
  if (details.modifiers.Has(Modifier::kIndices)) {
    PlanIndices(entry, argument, element, array.count);
  } else {
    argument.output =
        entry.signature.Add(element, details,
                            {.output = true,
                             .per_primitive = details.modifiers.Has(Modifier::kPrimitives),
                             .vertices = array.count});
  }
  return true;
}

void CheckMeshArguments(Entry& entry, View<Argument> arguments) {
  Context& context = entry.context;
  Modifiers seen;
  uint32_t primitives = 0;
  for (const Argument& argument : arguments) {
    const ast::Variable& parameter = context.tree[argument.parameter];
    const Modifiers role = RoleOf(context, argument.parameter);
    const uint32_t count = argument.output.kind.vertices;
    if (seen.Has(role))
      context.Report(parameter.loc, kBadParameter, parameter.name, "repeats an earlier parameter");
    seen.Add(role);
    if (count == 0) continue;
    if (role.Has(Modifier::kVertices)) {
      entry.AddMode(Mode::OutputVertices, {count});
    } else if (primitives != 0 && count != primitives) {
      context.Report(entry.loc, kBadParameter, parameter.name,
                     "must have an element for each primitive");
    } else {
      primitives = count;
      entry.AddMode(Mode::OutputPrimitivesEXT, {count});
    }
  }
  if (!seen.Has(Modifier::kVertices)) context.Report(entry.loc, kMissingParameter, "vertices");
  if (!seen.Has(Modifier::kIndices)) context.Report(entry.loc, kMissingParameter, "indices");
}

void RedirectMeshOutputs(Entry& entry, View<Argument> arguments) {
  Redirector(entry, arguments).Run();
}

}  // namespace shale::hlsl
