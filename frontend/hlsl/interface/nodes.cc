#include "frontend/hlsl/interface/nodes.h"

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/semantics.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/sema/builder.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::TypeId;
using spv::Decoration;
using Kind = AttributeKind;
using Mode = spv::ExecutionMode;

constexpr Error<std::string_view> kUnknownLaunch{
    "attribute-value", "a node's launch is 'broadcasting', 'coalescing' or 'thread', not '{0}'"};
constexpr Error<> kNoGrid{"entry-attribute-missing",
                          "a broadcasting node needs 'NodeDispatchGrid' or 'NodeMaxDispatchGrid'"};
constexpr Error<> kNotAnOutput{"attribute-argument",
                               "'MaxRecordsSharedWith' must name an earlier output of this node"};

std::string_view LaunchOf(Context& context, const Details& details) {
  const Attribute* launch = details.Find(Kind::kNodeLaunch);
  return launch != nullptr ? TextOf(context, launch) : "broadcasting";
}

ExprId NumberOr(sema::Builder& b, Context& context, const Attribute* attribute, size_t index,
                uint32_t otherwise) {
  const uint32_t number = NumberOf(context, attribute, index);
  return b.Uint(number != ast::kUnset ? number : otherwise);
}

ExprId NodeName(sema::Builder& b, Context& context, std::string_view name) {
  return b.Op(spv::Op::OpConstantStringAMDX, ast::kVoidType,
              {context.tree.AddString(b.loc(), context.compilation.names.Intern(name))});
}

// Only a node's own body asks about its outputs.
ast::VariableId EarlierOutput(Context& context, ast::VariableId parameter, std::string_view name) {
  for (const ast::VariableId id : context.tree[context.function.id].parameters) {
    const ast::Variable& other = context.tree[id];
    if (id == parameter) break;
    if (context.tree.Text(other.name) == name && Is(context.types, other.type, kNodeOutputs))
      return id;
  }
  return ast::VariableId::kNone;
}

void DescribeOutput(sema::Builder& b, Context& context, ast::VariableId parameter,
                    std::span<const ast::Decoration>& decorations) {
  ast::Tree& tree = context.tree;
  const Details& details = context.DetailsOf(parameter);
  const Attribute* id = details.Find(Kind::kNodeId);
  tree.Decorate(decorations, Decoration::PayloadNodeNameAMDX,
                {NodeName(b, context, id ? TextOf(context, id) : tree.Text(tree[parameter].name))});
  if (id != nullptr && id->arguments.size() > 1)
    tree.Decorate(decorations, Decoration::PayloadNodeBaseIndexAMDX,
                  {NumberOr(b, context, id, 1, 0)});
  if (details.Find(Kind::kAllowSparseNodes) != nullptr)
    tree.Decorate(decorations, Decoration::PayloadNodeSparseArrayAMDX);
  if (const Attribute* size = details.Find(Kind::kNodeArraySize))
    tree.Decorate(decorations, Decoration::PayloadNodeArraySizeAMDX,
                  {NumberOr(b, context, size, 0, 1)});
  const Attribute* shared = details.Find(Kind::kMaxRecordsSharedWith);
  if (shared == nullptr) return;
  const ast::VariableId other = EarlierOutput(context, parameter, TextOf(context, shared));
  if (other == ast::VariableId::kNone) return context.Report(shared->loc, kNotAnOutput);
  tree.Decorate(decorations, Decoration::NodeSharesPayloadLimitsWithAMDX,
                {tree.AddTypeName(PayloadArrayOf(context, other))});
}

// Marks the member of an input record that holds the size of the dispatch.
void MarkDispatchGrid(Context& context, TypeId record) {
  const std::span<ast::Member> members = context.types.Members(record);
  for (uint32_t i = 0; i < members.size(); ++i) {
    const std::string_view semantic = context.tree.Text(context.DetailsOf(record, i).semantic.name);
    if (IsDispatchGrid(semantic) && members[i].qualifiers.decorations.empty())
      context.tree.Decorate(members[i].qualifiers.decorations,
                            Decoration::PayloadDispatchIndirectAMDX);
  }
}

void AddIdMode(Entry& entry, Mode mode, View<ExprId> operands) {
  entry.point.modes.push_back({mode, entry.loc, entry.context.arena.Copy<const ExprId>(operands)});
}

}  // namespace

bool IsNode(Context& context, const Details& details) {
  return context.options.library && TextOf(context, details.Find(Kind::kShader)) == "node";
}

bool IsThreadNode(Context& context, const Details& details) {
  return IsNode(context, details) && LaunchOf(context, details) == "thread";
}

TypeId PayloadArrayOf(Context& context, ast::VariableId parameter) {
  if (const TypeId known = InterfaceOf(context).payload_arrays.Get(parameter);
      known != TypeId::kNone)
    return known;
  const ast::Variable& variable = context.tree[parameter];
  sema::Builder b(context, variable.loc);
  ast::Struct array{.loc = variable.loc};
  const Attribute* most = context.DetailsOf(parameter).Find(Kind::kMaxRecords);
  context.tree.Decorate(array.decorations, Decoration::NodeMaxPayloadsAMDX,
                        {NumberOr(b, context, most, 0, 1)});
  if (Is(context.types, variable.type, kNodeOutputs))
    DescribeOutput(b, context, parameter, array.decorations);
  const TypeId record = RecordOf(context, variable.type);
  MarkDispatchGrid(context, record);
  const TypeId type = context.types.NewStruct(array);
  context.types.Define(type, context.arena.Copy({ast::Member{.type = record}}));
  return InterfaceOf(context).payload_arrays[parameter] = type;
}

void AddNodeModes(Entry& entry) {
  Context& context = entry.context;
  const Details& details = entry.details;
  sema::Builder b(context, entry.loc);
  AddIdMode(entry, Mode::ShaderIndexAMDX,
            {NumberOr(b, context, details.Find(Kind::kNodeId), 1, 0)});
  if (const Attribute* depth = details.Find(Kind::kNodeMaxRecursionDepth))
    AddIdMode(entry, Mode::MaxNodeRecursionAMDX, {NumberOr(b, context, depth, 0, 0)});
  if (const Attribute* other = details.Find(Kind::kNodeShareInputOf)) {
    AddIdMode(entry, Mode::SharesInputWithAMDX,
              {NodeName(b, context, TextOf(context, other)), NumberOr(b, context, other, 1, 0)});
  }
  const std::string_view launch = LaunchOf(context, details);
  if (launch == "coalescing" || launch == "thread") return entry.AddMode(Mode::CoalescingAMDX);
  if (launch != "broadcasting") return context.Report(entry.loc, kUnknownLaunch, launch);
  const Attribute* fixed = details.Find(Kind::kNodeDispatchGrid);
  const Attribute* grid = fixed != nullptr ? fixed : details.Find(Kind::kNodeMaxDispatchGrid);
  if (grid == nullptr) return context.Report(entry.loc, kNoGrid);
  AddIdMode(entry, fixed != nullptr ? Mode::StaticNumWorkgroupsAMDX : Mode::MaxNumWorkgroupsAMDX,
            {NumberOr(b, context, grid, 0, 1), NumberOr(b, context, grid, 1, 1),
             NumberOr(b, context, grid, 2, 1)});
}

bool PlanNodeArgument(Entry& entry, Argument& argument) {
  Context& context = entry.context;
  const ast::Variable& parameter = context.tree[argument.parameter];
  sema::Builder b(context, parameter.loc);
  if (Is(context.types, parameter.type, kNodeOutputs)) {
    argument.value = b.Zero(parameter.type);
    return true;
  }
  if (!Is(context.types, parameter.type, ObjectKind::kNodeInput)) return false;
  constexpr spv::StorageClass kClass = spv::StorageClass::NodePayloadAMDX;
  const TypeId array = PayloadArrayOf(context, argument.parameter);
  const ast::VariableId input =
      AddGlobalVariable(context, {parameter.name,
                                  array,
                                  parameter.loc,
                                  {},
                                  {.storage = ast::Storage::kOther, .storage_class = kClass}});
  entry.point.interface.push_back(input);
  argument.value =
      b.Retype(b.Address(b.Variable(input), context.types.Pointer(array, kClass)), parameter.type);
  return true;
}

}  // namespace shale::hlsl
