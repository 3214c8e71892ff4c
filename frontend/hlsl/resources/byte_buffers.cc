#include "frontend/hlsl/resources/byte_buffers.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/views.h"
#include "frontend/hlsl/resources/atomics.h"
#include "frontend/hlsl/resources/buffers.h"
#include "frontend/hlsl/resources/object_types.h"
#include "middle/layout/layout.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::Operator;
using ast::TypeId;

constexpr uint32_t kMostScalars = 1u << 16;
constexpr uint64_t kStepsPerScalar = 8;
constexpr TypeId kUint2 = ast::VectorType(ScalarKind::kUint, 2);

// Moves a value of any plain type to or from the words of a buffer, scalar by scalar.
class WordAccess {
 public:
  // Takes the call's address.
  WordAccess(Call& call, ExprId buffer)
      : context_(call.context),
        b_(call.b),
        layouts_(context_.layouts),
        words_(ElementsOf(context_, b_, buffer, true)),
        address_(b_.Bind(call.Take(ast::kUintType))),
        first_word_(b_.Bind(b_.Binary(Operator::kShiftRight, address_, b_.Uint(2)))) {}

  ExprId Word(uint32_t offset) {
    return b_.Index(words_, offset == 0
                                ? first_word_
                                : b_.Binary(Operator::kAdd, first_word_, b_.Uint(offset / 4)));
  }

  ExprId Load(TypeId type, uint32_t offset, layout::Rules rules) {
    const TypeId plain = context_.types.Unwrapped(type);
    if (context_.types[plain].is_scalar())
      return b_.Retype(LoadScalar(context_.types[plain].scalar, offset), type);
    List<ExprId> parts(context_.arena);
    ForEachPart(type, offset, rules, [&](TypeId part, uint32_t at, layout::Rules inner, auto) {
      parts.push_back(Load(part, at, inner));
    });
    return b_.Construct(type, parts.span());
  }

  // `value` has no effects.
  void Store(ExprId value, uint32_t offset, layout::Rules rules) {
    const TypeId type = context_.types.Unwrapped(context_.tree[value].type);
    if (type == TypeId::kNone) return;
    if (context_.types[type].is_scalar()) return StoreScalar(b_.Retype(value, type), offset);
    ForEachPart(type, offset, rules, [&](TypeId, uint32_t at, layout::Rules inner, auto take) {
      Store(take(value), at, inner);
    });
  }

 private:
  // Visits members, elements or scalars in the order of a constructor's arguments. The last
  // argument of `visit` takes that part from a value.
  template <typename Visit>
  void ForEachPart(TypeId id, uint32_t offset, layout::Rules rules, Visit visit) {
    const ast::Type type = context_.types[id];
    const auto part = [this](uint32_t i) { return [this, i](ExprId x) { return b_.Part(x, i); }; };
    if (type.is_struct()) {
      const std::span<const ast::Member> members = context_.types.Members(id);
      const std::span<const uint32_t> offsets = layouts_.Of(id, rules).offsets;
      for (uint32_t i = 0; i < members.size(); ++i)
        visit(members[i].type, offset + offsets[i], rules.For(members[i].qualifiers), part(i));
      return;
    }
    const uint32_t bytes = BitsOf(type.scalar) / 8;
    if (!type.is_matrix()) {
      const uint32_t stride = type.is_array() ? layouts_.Of(id, rules).array_stride : bytes;
      for (uint32_t i = 0; i < type.count; ++i)
        visit(type.element, offset + i * stride, rules, part(i));
      return;
    }
    const bool transposed = rules.matrix_order == ast::MatrixOrder::kRowMajor;
    for (uint32_t i = 0; i < type.components(); ++i) {
      const uint32_t column = i / type.count;
      const uint32_t row = i % type.count;
      visit(ast::ScalarType(type.scalar),
            offset + bytes * (transposed ? row * type.columns + column : i), rules,
            [=, this](ExprId x) { return b_.Part(b_.Part(x, column), row); });
    }
  }

  // Where a 16-bit value lies.
  struct Half {
    ExprId word;
    ExprId shift;
  };
  Half HalfAt(uint32_t offset) {
    const ExprId at = b_.Bind(b_.Binary(Operator::kAdd, address_, b_.Uint(offset)));
    const ExprId byte = b_.Binary(Operator::kBitAnd, at, b_.Uint(3));
    return {b_.Index(words_, b_.Binary(Operator::kShiftRight, at, b_.Uint(2))),
            b_.Bind(b_.Binary(Operator::kShiftLeft, byte, b_.Uint(3)))};
  }

  ExprId Reinterpret(ExprId bits, TypeId type) {
    const ast::Type& from = context_.tree.TypeOf(bits);
    const ast::Type& to = context_.types[type];
    const bool converts = from.count == to.count && !IsFloat(from.scalar) && !IsFloat(to.scalar);
    return converts ? b_.Convert(bits, type) : b_.Op(spv::Op::OpBitcast, type, {bits});
  }

  ExprId LoadScalar(ScalarKind kind, uint32_t offset) {
    const TypeId type = ast::ScalarType(kind);
    if (BitsOf(kind) == 32) return Reinterpret(Word(offset), type);
    if (BitsOf(kind) == 64)
      return Reinterpret(b_.Construct(kUint2, {Word(offset), Word(offset + 4)}), type);
    const Half half = HalfAt(offset);
    const ExprId bits = b_.Binary(Operator::kShiftRight, half.word, half.shift);
    return Reinterpret(b_.Convert(bits, ScalarKind::kUint16), type);
  }

  void StoreScalar(ExprId value, uint32_t offset) {
    const uint32_t width = BitsOf(context_.tree.TypeOf(value).scalar);
    if (width == 32) {
      b_.Bind(b_.Assign(Word(offset), Reinterpret(value, ast::kUintType)));
    } else if (width == 64) {
      const ExprId halves = b_.Bind(Reinterpret(value, kUint2));
      for (uint32_t i = 0; i < 2; ++i) b_.Bind(b_.Assign(Word(offset + 4 * i), b_.Part(halves, i)));
    } else {
      const Half half = HalfAt(offset);
      const ExprId bits =
          b_.Convert(Reinterpret(value, ast::ScalarType(ScalarKind::kUint16)), ScalarKind::kUint);
      const ExprId mask = b_.Binary(Operator::kShiftLeft, b_.Uint(0xffff), half.shift);
      const ExprId kept =
          b_.Binary(Operator::kBitAnd, half.word, b_.Unary(Operator::kBitNot, mask));
      b_.Bind(b_.Assign(half.word, b_.Binary(Operator::kBitOr, kept,
                                             b_.Binary(Operator::kShiftLeft, bits, half.shift))));
    }
  }

  Context& context_;
  sema::Builder& b_;
  layout::Layouts& layouts_;
  ExprId words_;
  ExprId address_;
  ExprId first_word_;
};

// The number of words in a name such as "Load3", or 0 if the name is not of that form.
uint32_t WordCount(std::string_view name, std::string_view stem) {
  if (name == stem) return 1;
  const bool fits = name.size() == stem.size() + 1 && name.starts_with(stem) &&
                    name.back() >= '2' && name.back() <= '4';
  return fits ? name.back() - '0' : 0;
}

// The type that a template argument names, or else `otherwise`.
TypeId ValueType(Call& call, TypeId otherwise) {
  const ast::Types& types = call.context.types;
  const View<TemplateArgument> given = call.template_arguments;
  if (given.size() > 1 || (given.size() == 1 && !given[0].is_type())) {
    call.Refuse("takes one type as its template argument");
    return TypeId::kNone;
  }
  const TypeId type = given.empty() ? otherwise : given[0].type;
  const bool is_plain =
      types[types.Unwrapped(type)].kind > ast::TypeKind::kVoid &&
      types[types.Unwrapped(type)].kind <= ast::TypeKind::kStruct &&
      !types[type].contents.Has({ast::Holds::kOpaque, ast::Holds::kPointer,
                                 ast::Holds::kUnsizedArray, ast::Holds::kSpecSizedArray});
  if (is_plain && types.ScalarCount(type) <= kMostScalars)
    return call.context.Spend(call.loc, kStepsPerScalar * types.ScalarCount(type)) ? type
                                                                                   : TypeId::kNone;
  call.Refuse(is_plain ? "cannot move so large a value at once"
                       : "moves only types made of numbers");
  return TypeId::kNone;
}

// Direct3D aligns each value as its largest scalar, whatever the options say of other buffers.
layout::Rules RulesFor(const Call& call) {
  const View<TemplateArgument> given = call.template_arguments;
  return {ast::Packing::kDirect3DStructured,
          call.context.OrderOf(given.empty() ? Modifiers() : given[0].modifiers)};
}

ExprId Load(Call& call, ExprId buffer, uint32_t words) {
  if (call.remaining() == 2) return call.Refuse("cannot give a status for a buffer in Vulkan");
  const TypeId type = ValueType(call, ast::ScalarOrVectorType(ScalarKind::kUint, words));
  if (type == TypeId::kNone || !call.Takes(1)) return ExprId::kNone;
  return call.Finish(WordAccess(call, buffer).Load(type, 0, RulesFor(call)));
}

ExprId Store(Call& call, ExprId buffer, uint32_t words) {
  if (!call.Takes(2)) return ExprId::kNone;
  Context& context = call.context;
  WordAccess access(call, buffer);
  // Since Shader Model 6.2, a plain `Store` deduces its type.
  TypeId type = ast::ScalarOrVectorType(ScalarKind::kUint, words);
  if (words == 1 && context.follows_dxc()) {
    type = context.tree[call.Peek()].type;
    const ast::Type& number = context.types[type];
    if (number.is_numeric() && IsLiteral(number.scalar))
      type = context.types.WithScalar(
          type, IsFloat(number.scalar) ? ScalarKind::kFloat : ScalarKind::kUint);
    if (Is(context.types, type, kStructViews)) type = ArgumentOf(context.types, type);
  }
  type = ValueType(call, type);
  if (type == TypeId::kNone) return ExprId::kNone;
  access.Store(call.b.Bind(call.Take(type)), 0, RulesFor(call));
  return call.Finish();
}

ExprId GetDimensions(Call& call, ExprId buffer) {
  if (!call.Takes(1)) return ExprId::kNone;
  const ExprId bytes = call.b.Binary(Operator::kMultiply, LengthOf(call, buffer), call.b.Uint(4));
  call.Write(call.TakePlace(), bytes);
  return call.Finish();
}

ExprId Interlocked64(Call& call, ExprId buffer) {
  if (call.name.find("Float") != std::string_view::npos) return call.Refuse("does not exist");
  // Under glslang's conventions the linker would give each variable a binding of its own.
  const ExprId block =
      call.context.follows_dxc() ? WideBlockOf(call.context, call.b, buffer) : ExprId::kNone;
  if (block == ExprId::kNone)
    return call.Refuse(
        "needs DXC's conventions, and a buffer that is named as a global; use a "
        "RWStructuredBuffer<uint64_t>");
  if (!call.Takes(2, 4)) return ExprId::kNone;
  sema::Builder& b = call.b;
  const ExprId index = b.Binary(Operator::kShiftRight, call.Take(ast::kUintType), b.Uint(3));
  return CallInterlockedOnWord(call, b.Index(b.Member(block, 0), index));
}

}  // namespace

std::optional<ExprId> CallByteBufferMethod(Call& call, ExprId buffer) {
  const std::string_view name = call.name;
  if (const uint32_t words = WordCount(name, "Load")) return Load(call, buffer, words);
  if (name == "GetDimensions") return GetDimensions(call, buffer);
  if (!Is(call.context.types, call.context.tree[buffer].type, kWritableByteBuffers))
    return std::nullopt;
  if (const uint32_t words = WordCount(name, "Store")) return Store(call, buffer, words);
  if (name.ends_with("64") && IsInterlocked(name.substr(0, name.size() - 2)))
    return Interlocked64(call, buffer);
  if (!IsInterlocked(name)) return std::nullopt;
  if (!call.Takes(2, 4)) return ExprId::kNone;
  return CallInterlockedOnWord(call, WordAccess(call, buffer).Word(0));
}

}  // namespace shale::hlsl
