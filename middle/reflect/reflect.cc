#include "middle/reflect/reflect.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "middle/ast/declarations.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/queries.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/scalar.h"
#include "middle/base/store.h"
#include "middle/base/target.h"
#include "middle/fold/numbers.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"
#include "middle/layout/layout.h"
#include "middle/linker/interface.h"
#include "middle/linker/walk.h"
#include "middle/reflect/variables.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::reflect {
namespace {

using ast::Storage;
using ast::TypeKind;

std::string BuiltinOf(const ast::Qualifiers& qualifiers) {
  if (!qualifiers.is_builtin()) return {};
  return std::string(grammar::NameOf(grammar::OperandKind::kBuiltIn, Raw(qualifiers.builtin)));
}

ResourceKind ImageKind(ast::ImageShape shape, bool has_sampler) {
  if (shape.dim == ast::ImageDim::kSubpass) return ResourceKind::kInputAttachment;
  if (shape.dim == ast::ImageDim::kBuffer)
    return shape.storage ? ResourceKind::kStorageTexelBuffer : ResourceKind::kUniformTexelBuffer;
  if (has_sampler) return ResourceKind::kCombinedImageSampler;
  return shape.storage ? ResourceKind::kStorageImage : ResourceKind::kSampledImage;
}

ResourceKind KindOf(const ast::Tree& tree, const ast::Variable& variable) {
  if (variable.storage() == Storage::kBuffer) return ResourceKind::kStorageBuffer;
  const ast::TypeId id = Innermost(tree, variable.type);
  switch (tree[id].kind) {
    case TypeKind::kSampler:
      return ResourceKind::kSampler;
    case TypeKind::kImage:
    case TypeKind::kSampledImage:
      return ImageKind(tree[id].image(), tree[id].kind == TypeKind::kSampledImage);
    case TypeKind::kSpirv:
      return tree.types.SpirvOf(id).opcode == spv::Op::OpTypeTensorARM
                 ? ResourceKind::kTensor
                 : ResourceKind::kAccelerationStructure;
    case TypeKind::kAtomicCounter:
      return ResourceKind::kAtomicCounter;
    default:
      return tree.types.IsBlock(id) ? ResourceKind::kUniformBuffer : ResourceKind::kPlainUniform;
  }
}

std::string JsonValue(ScalarKind kind, ScalarBits bits) {
  if (kind == ScalarKind::kBool) return bits != 0 ? "true" : "false";
  if (!IsFloat(kind))
    return IsSigned(kind) ? std::to_string(static_cast<int64_t>(bits)) : std::to_string(bits);
  const double value = fold::ToDouble(kind, bits);
  if (!std::isfinite(value)) return "null";
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  return {text.data(), BitsOf(kind) == 64
                           ? std::to_chars(text.data(), end, value).ptr
                           : std::to_chars(text.data(), end, static_cast<float>(value)).ptr};
}

class Reflector {
 public:
  Reflector(const ast::Tree& tree, const ast::Unit& unit)
      : tree_(tree), unit_(unit), layouts_(tree.types, tree.compilation.arena) {}

  Module Run() {
    linker::WalkLiveCode(tree_, unit_, [&](const ast::Expr& expr) {
      if (expr.kind == ast::ExprKind::kVariable) used_.insert(expr.variable());
      return true;
    });
    for (const ast::EntryPoint& entry_point : unit_.entry_points) AddEntryPoint(entry_point);
    for (const ast::VariableId id : unit_.globals) {
      const ast::Variable& variable = tree_[id];
      if (linker::IsResource(variable.qualifiers)) AddResource(id);
      if (variable.storage() == Storage::kPushConstant)
        module_.push_constants.push_back({NameOf(tree_, variable), TypeOf(variable)});
      if (variable.storage() == Storage::kSpecConstant &&
          variable.qualifiers.constant_id != ast::kUnset)
        AddConstant(variable);
    }
    std::ranges::stable_sort(module_.resources, {}, [](const Resource& resource) {
      return std::pair(resource.set, resource.binding);
    });
    return std::move(module_);
  }

 private:
  using Rules = std::optional<layout::Rules>;

  void AddEntryPoint(const ast::EntryPoint& source) {
    EntryPoint entry_point{.name = std::string(tree_.Text(source.name)), .stage = source.stage};
    for (const ast::VariableId id :
         unit_.entry_points.size() > 1 ? source.interface : unit_.globals) {
      const ast::Variable& variable = tree_[id];
      const ast::Qualifiers& qualifiers = variable.qualifiers;
      if (variable.storage() != Storage::kInput && variable.storage() != Storage::kOutput) continue;
      if (!linker::IsUserVarying(tree_, variable) && !used_.contains(id)) continue;
      (variable.storage() == Storage::kInput ? entry_point.inputs : entry_point.outputs)
          .push_back({NameOf(tree_, variable), TypeOf(variable), IfSet(qualifiers.location),
                      IfSet(qualifiers.component), IfSet(qualifiers.index), BuiltinOf(qualifiers)});
    }
    if (Stages{Stage::kCompute, Stage::kTask, Stage::kMesh}.Has(source.stage)) {
      std::array<uint32_t, 3>& size = entry_point.workgroup_size.emplace();
      for (size_t axis = 0; axis < size.size(); ++axis) {
        const ast::ExprId given = source.workgroup_size[axis];
        size[axis] = static_cast<uint32_t>(DefaultOf(tree_, given).value_or(1));
        if (tree_[given].kind == ast::ExprKind::kVariable)
          entry_point.workgroup_size_ids[axis] =
              IfSet(tree_[tree_[given].variable()].qualifiers.constant_id);
      }
    }
    module_.entry_points.push_back(std::move(entry_point));
  }

  void AddResource(ast::VariableId id) {
    const ast::Variable& variable = tree_[id];
    const ast::Qualifiers& qualifiers = variable.qualifiers;
    module_.resources.push_back({.name = NameOf(tree_, variable),
                                 .kind = KindOf(tree_, variable),
                                 .type = TypeOf(variable),
                                 .set = IfSet(qualifiers.set).value_or(0),
                                 .binding = IfSet(qualifiers.binding).value_or(0),
                                 .location = IfSet(qualifiers.location),
                                 .input_attachment_index = IfSet(qualifiers.input_attachment_index),
                                 .used = used_.contains(id)});
  }

  void AddConstant(const ast::Variable& variable) {
    const ScalarKind kind = tree_[variable.type].scalar;
    module_.specialization_constants.push_back(
        {.name = std::string(tree_.Text(variable.name)),
         .id = variable.qualifiers.constant_id,
         .type = std::string(ast::TypeName(tree_, variable.type, unit_.language)),
         .size = BitsOf(kind) / 8,
         .default_value = JsonValue(kind, DefaultOf(tree_, variable.initializer).value_or(0))});
  }

  // An array of blocks has no stride, as each element is a descriptor.
  Type TypeOf(const ast::Variable& variable) {
    Type type = Describe(variable.type, RulesOf(tree_, variable));
    for (Dimension& dimension : type.dimensions) dimension.stride.reset();
    return type;
  }

  Type Describe(ast::TypeId id, Rules rules) {
    Type type;
    for (; tree_[tree_.types.Unwrapped(id)].is_array();
         id = tree_[tree_.types.Unwrapped(id)].element) {
      const ast::Type& array = tree_[tree_.types.Unwrapped(id)];
      type.dimensions.push_back(
          {.length = array.count, .specialized = array.length() != ast::ExprId::kNone});
      if (rules) type.dimensions.back().stride = layouts_.Of(id, *rules).array_stride;
    }
    type.name = ast::TypeName(tree_, id, unit_.language);
    id = tree_.types.Unwrapped(id);
    if (tree_[id].is_struct()) type.structure = StructIndex(id, rules);
    if (const uint32_t stride =
            rules && tree_[id].is_matrix() ? layouts_.Of(id, *rules).matrix_stride : 0) {
      type.matrix_stride = stride;
      type.row_major =
          rules->matrix_order == ast::MatrixOrder::kRowMajor && IsFloat(tree_[id].scalar);
    }
    return type;
  }

  uint32_t StructIndex(ast::TypeId id, Rules rules) {
    const bool by_rows = rules && rules->matrix_order == ast::MatrixOrder::kRowMajor &&
                         tree_[id].contents.Has(ast::Holds::kMatrix);
    const std::tuple key(id, rules ? rules->packing : ast::Packing::kNone, by_rows);
    if (const auto known = struct_indexes_.find(key); known != struct_indexes_.end())
      return known->second;

    Struct result{.name = std::string(tree_.Text(tree_.types.StructOf(id).name))};
    const layout::Layout whole = rules ? layouts_.Of(id, *rules) : layout::Layout();
    if (rules) result.size = whole.size;
    for (const ast::Member& source : tree_.types.Members(id)) {
      const Rules inner = rules ? Rules(rules->For(source.qualifiers)) : std::nullopt;
      Member member{.name = std::string(tree_.Text(source.name)),
                    .type = Describe(source.type, inner),
                    .location = IfSet(source.qualifiers.location),
                    .builtin = BuiltinOf(source.qualifiers)};
      if (inner) {
        member.offset = whole.offsets[result.members.size()];
        member.size = layouts_.Of(source.type, *inner).size;
      }
      result.members.push_back(std::move(member));
    }
    module_.structs.push_back(std::move(result));
    return struct_indexes_[key] = static_cast<uint32_t>(module_.structs.size() - 1);
  }

  const ast::Tree& tree_;
  const ast::Unit& unit_;
  layout::Layouts layouts_;
  Module module_;
  absl::flat_hash_set<ast::VariableId> used_;
  absl::flat_hash_map<std::tuple<ast::TypeId, ast::Packing, bool>, uint32_t> struct_indexes_;
};

}  // namespace

Module Reflect(const ast::Tree& tree, const ast::Unit& unit) { return Reflector(tree, unit).Run(); }

}  // namespace shale::reflect
