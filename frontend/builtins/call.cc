#include "frontend/builtins/call.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "frontend/builtins/table.h"
#include "frontend/sema/access.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/functions.h"
#include "middle/grammar/grammar.h"

namespace shale::builtins {
namespace {

using ast::ExprId;
using ast::TypeId;

constexpr Error<size_t, std::string_view> kNotConstant{
    "argument-not-constant", "argument {0} of '{1}' must be a constant expression"};

bool AnyHasEffects(const ast::Tree& tree, Operands operands) {
  return std::ranges::any_of(operands, [&](ExprId operand) { return tree[operand].has_effects(); });
}

GLSLstd450 PreferringNumbers(GLSLstd450 op) {
  if (op == GLSLstd450FMin) return GLSLstd450NMin;
  if (op == GLSLstd450FMax) return GLSLstd450NMax;
  return op == GLSLstd450FClamp ? GLSLstd450NClamp : op;
}

// Walks the nodes of one row.
class Lowering {
 public:
  explicit Lowering(Call& call)
      : call_(call),
        b_(call.b),
        parameters_(call.table.ParametersOf(*call.overload)),
        next_(call.table.nodes + call.overload->lowering) {}

  ExprId Run() {
    const Pattern& result = call_.table.ResultOf(*call_.overload);
    const bool by_column = call_.tree[call_.binding.shape].is_matrix() &&
                           std::ranges::any_of(parameters_, [](const Pattern& p) {
                             return p.form == Form::kScalarOrVector;
                           });
    const Flags flags = call_.overload->flags;
    if (by_column || flags.Has(RowFlag::kRepeatsArgument) ||
        (flags.Has(RowFlag::kReordersArguments) && AnyHasEffects(call_.tree, call_.arguments)))
      BindArguments();
    const ExprId value = by_column ? Piecewise(TypeOf(result)) : Evaluate(TypeOf(result));
    const bool has_spare_value =
        result.form == Form::kVoid && call_.tree[value].type != ast::kVoidType;
    return b_.Finish(has_spare_value ? b_.Comma({value, b_.Statement(ast::StmtId::kNone)}) : value);
  }

 private:
  TypeId TypeOf(const Pattern& pattern) {
    return Instantiate(call_.tree.types, pattern, call_.binding);
  }

  void BindArguments() {
    for (size_t i = 0; i < parameters_.size(); ++i) {
      ExprId& argument = call_.arguments[i];
      if (!parameters_[i].is_numeric() ||
          parameters_[i].traits.Has({Trait::kConstant, Trait::kPointer}))
        continue;
      argument =
          parameters_[i].traits.Has(Trait::kOut) ? b_.BindPlace(argument) : b_.Bind(argument);
    }
  }

  // Evaluates the next node for each column or component of the arguments, which are bound.
  ExprId Piecewise(TypeId type) {
    const ast::Type shape = call_.tree[call_.binding.shape];
    if (shape.is_scalar()) return Evaluate(type);
    const Node* const body = next_;
    const std::span<ExprId> whole = call_.arguments;
    const Binding binding = call_.binding;
    const TypeId piece_type = type == ast::kVoidType ? type : call_.tree[type].element;
    const std::span<ExprId> pieces =
        call_.sema.arena.NewArray<ExprId>(shape.is_matrix() ? shape.columns : shape.count);
    call_.arguments = call_.sema.arena.Copy(whole);
    call_.binding.shape = shape.element;
    for (uint32_t piece = 0; piece < pieces.size(); ++piece) {
      for (size_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].takes_shape()) call_.arguments[i] = b_.Part(whole[i], piece);
      }
      next_ = body;
      pieces[piece] = Evaluate(piece_type);
    }
    call_.arguments = whole;
    call_.binding = binding;
    return type == ast::kVoidType ? b_.Comma(pieces) : b_.Construct(type, pieces);
  }

  ExprId Argument(size_t index) {
    const ExprId argument = call_.arguments[index];
    const bool by_address =
        index < parameters_.size() && parameters_[index].traits.Has(Trait::kPointer);
    return by_address ? b_.Address(argument) : argument;
  }

  ExprId Evaluate(TypeId inherited) {
    const Node& node = *next_++;
    const TypeId type =
        node.type == Node::kInherited ? inherited : TypeOf(call_.table.patterns[node.type]);
    switch (node.step) {
      case Step::kArgument:
        return Argument(node.values[0]);
      case Step::kNumber:
        return b_.Number(type, node.number);
      case Step::kLiteral:
        return b_.Literal(static_cast<uint32_t>(node.number));
      case Step::kAssign:
        return Assign();
      case Step::kBoth:
        return Both(type);
      case Step::kEachComponent:
        return Piecewise(type);
      default:
        return Apply(node, type, EvaluateOperands(node, type).span());
    }
  }

  List<ExprId> EvaluateOperands(const Node& node, TypeId type) {
    List<ExprId> operands(call_.sema.arena, node.operand_count + call_.arguments.size());
    for (uint32_t i = 0; i < node.operand_count; ++i) {
      if (next_->step == Step::kArguments) {
        const size_t end = std::min<size_t>(next_->values[1], call_.arguments.size());
        for (size_t index = next_->values[0]; index < end; ++index)
          operands.push_back(Argument(index));
        ++next_;
      } else {
        const bool follows_sibling = next_->step == Step::kNumber && !operands.empty();
        operands.push_back(Evaluate(follows_sibling ? call_.tree[operands.back()].type : type));
      }
    }
    return operands;
  }

  // Evaluates an output, and gives the type that the row would have it be.
  std::pair<ExprId, TypeId> Output() {
    const Node& node = *next_;
    const ExprId place = Evaluate(TypeId::kNone);
    if (node.type != Node::kInherited) return {place, TypeOf(call_.table.patterns[node.type])};
    const bool has_pattern =
        node.step == Step::kArgument && parameters_[node.values[0]].is_numeric();
    return {place, has_pattern ? TypeOf(parameters_[node.values[0]]) : call_.tree[place].type};
  }

  ExprId Assign() {
    const auto [place, type] = Output();
    return Store(b_, place, Evaluate(type));
  }

  ExprId Both(TypeId first) {
    const auto [place, type] = Output();
    return SplitPair(b_, Evaluate(call_.tree.types.Pair(first, type)), 1, place);
  }

  ExprId Apply(const Node& node, TypeId type, Operands operands) {
    if (sema::AnyFailed(call_.tree, operands)) return ExprId::kNone;
    switch (node.step) {
      case Step::kOperator: {
        const auto op = static_cast<ast::Operator>(node.values[0]);
        return operands.size() == 1 ? b_.Unary(op, operands[0])
                                    : b_.Binary(op, operands[0], operands[1]);
      }
      case Step::kConvert:
        return b_.Convert(operands[0], call_.tree[type].scalar);
      case Step::kConstruct:
        return b_.Construct(type, operands);
      case Step::kSwizzle:
        return b_.Swizzle(operands[0], {static_cast<uint8_t>(node.values[0]), node.values[1]});
      case Step::kSequence:
        return b_.Comma(operands);
      case Step::kExpansion:
        call_.type = type;
        return call_.table.expand(node.values[0], call_, operands);
      default:
        return Instruction(node, type, operands);
    }
  }

  ExprId Instruction(const Node& node, TypeId type, Operands operands) {
    const uint32_t opcode = node.values[Raw(ClassOf(call_.binding.kind))];
    if (node.step == Step::kCore) return call_.Op(static_cast<spv::Op>(opcode), type, operands);
    if (node.step == Step::kStd450) {
      const auto op = static_cast<GLSLstd450>(opcode);
      return b_.Op(call_.prefers_numbers ? PreferringNumbers(op) : op, type, operands, call_.name);
    }
    const Symbol set = call_.sema.compilation.names.Intern(
        grammar::NameOf(static_cast<grammar::ExtendedSet>(node.set)));
    return b_.Op(
        {.opcode = opcode, .set = ast::InstructionSet::kNamed, .set_name = set, .name = call_.name},
        type, operands);
  }

  Call& call_;
  sema::Builder& b_;
  std::span<const Pattern> parameters_;
  const Node* next_;
};

ExprId Pass(Call& call, ExprId argument, const Pattern& parameter, size_t index) {
  if (parameter.traits.Has(Trait::kOut))
    return sema::CheckWritable(call.sema, call.loc, argument) ? argument : ExprId::kNone;
  if (parameter.traits.Has(Trait::kPointer) || !parameter.is_numeric()) return argument;
  const TypeId type = Instantiate(call.tree.types, parameter, call.binding);
  const ExprId value = sema::PassArgument(call.sema, argument, {type});
  if (value == ExprId::kNone) return value;
  if (parameter.traits.Has(Trait::kConstant) && !call.tree[value].is_constant() &&
      !call.tree[value].is_spec_constant())
    return call.sema.Fail(call.loc, kNotConstant, index + 1, call.name);
  if (!parameter.traits.Has(Trait::kSplat) || call.tree[call.binding.shape].is_scalar())
    return value;
  return call.b.Splat(value,
                      call.tree.types.WithScalar(call.binding.shape, call.tree[type].scalar));
}

TypeId InstantiateNumber(ast::Types& types, const Pattern& pattern, Binding binding) {
  const ScalarKind kind = pattern.traits.Has(Trait::kGeneric) ? binding.kind : pattern.kind;
  if (pattern.takes_shape()) return types.WithScalar(binding.shape, kind);
  if (pattern.form == Form::kTransposed)
    return ast::MatrixType(kind, types[binding.shape].count, types[binding.shape].columns);
  return pattern.columns > 1 ? ast::MatrixType(kind, pattern.columns, pattern.rows)
                             : ast::ScalarOrVectorType(kind, pattern.rows);
}

}  // namespace

TypeId Instantiate(ast::Types& types, const Pattern& pattern, Binding binding) {
  if (pattern.is_numeric()) {
    const TypeId type = InstantiateNumber(types, pattern, binding);
    return pattern.array == 0 ? type : types.Array(type, pattern.array);
  }
  if (pattern.form == Form::kVoid) return ast::kVoidType;
  if (pattern.form == Form::kString) return ast::kStringType;
  return pattern.form == Form::kCounter ? ast::kAtomicCounterType : TypeId::kNone;
}

bool HasForm(const ast::Types& types, TypeId type, Form form) {
  const ast::Type& shape = types[type];
  if (form == Form::kMatrix) return shape.is_matrix();
  if (form == Form::kSquare) return shape.is_matrix() && shape.columns == shape.count;
  if (shape.is_scalar()) return form == Form::kScalarOrVector;
  if (shape.is_vector()) return form != Form::kLongVector || shape.count == 1 || shape.count > 4;
  return shape.kind == ast::TypeKind::kCooperative &&
         types.SpirvOf(type).opcode == spv::Op::OpTypeCooperativeVectorNV;
}

ExprId Build(Call& call, Operands arguments) {
  const std::span<const Pattern> parameters = call.table.ParametersOf(*call.overload);
  call.arguments = call.sema.arena.Copy(std::span<const ExprId>(arguments));
  bool failed = false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    call.arguments[i] = Pass(call, arguments[i], parameters[i], i);
    failed |= call.arguments[i] == ExprId::kNone;
  }
  for (ExprId& extra : call.arguments.subspan(parameters.size())) {
    if (call.tree[extra].is_constant()) extra = sema::Materialize(call.sema, extra);
  }
  return failed ? ExprId::kNone : Lowering(call).Run();
}

std::span<ExprId> Sequenced(sema::Builder& b, Operands operands, size_t written) {
  const ast::Tree& tree = b.context().tree;
  const std::span<ExprId> copy = b.context().arena.Copy(std::span<const ExprId>(operands));
  if (!AnyHasEffects(tree, operands)) return copy;
  for (size_t i = 0; i < copy.size(); ++i) {
    if (i == written) {
      copy[i] = b.BindPlace(copy[i]);
    } else if (tree.TypeOf(copy[i]).is_numeric() && !tree[copy[i]].is_constant()) {
      copy[i] = b.Bind(copy[i]);
    }
  }
  return copy;
}

ExprId SplitPair(sema::Builder& b, ExprId pair, uint32_t stored, ExprId place) {
  const ExprId both = b.Bind(pair);
  return b.Comma({Store(b, place, b.Member(both, stored)), b.Member(both, 1 - stored)});
}

ExprId Store(sema::Builder& b, ExprId place, ExprId value) {
  const ast::Tree& tree = b.context().tree;
  if (tree.TypeOf(place).is_numeric()) value = b.Convert(value, tree.TypeOf(place).scalar);
  return b.Assign(place,
                  sema::Coerce(b.context(), b.loc(), value, tree[place].type, "for this output"));
}

}  // namespace shale::builtins
