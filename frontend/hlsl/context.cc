#include "frontend/hlsl/context.h"

#include <cstdint>
#include <span>

namespace shale::hlsl {
namespace {

sema::Rules RulesFor(const Options& options) {
  const bool dxc = options.conventions == Conventions::kDxc;
  return {.converts_shapes = true,
          .componentwise_operators = true,
          .short_circuits = options.version >= LanguageVersion::k2021,
          .flattens_initializers = true,
          .exact_constructors = true,
          .ranks_by_total_cost = true,
          .compares_aggregates = !dxc,
          .assigns_opaque_values = true,
          .returns_void_expressions = true,
          .swizzles_with_stpq = false,
          .masks_shift_counts = dxc,
          .rejects_index_out_of_range = true};
}

}  // namespace

Context::Context(ast::Tree& tree, ast::Unit& unit, sema::Language& language, const Options& options)
    : sema::Context(tree, unit, language, RulesFor(options)),
      options(options),
      row_major(options.row_major),
      variable_details(arena),
      function_details(arena),
      member_details(arena) {}

const Details& Context::DetailsOf(ast::TypeId owner, uint32_t member) const {
  const std::span<const Details* const> all = member_details.Get(types[owner].struct_id());
  return OrNone(member < all.size() ? all[member] : nullptr);
}

ast::MatrixOrder Context::OrderOf(Modifiers modifiers) const {
  const bool by_rows =
      modifiers.Has(Modifier::kRowMajor) || (row_major && !modifiers.Has(Modifier::kColumnMajor));
  return by_rows ? ast::MatrixOrder::kColumnMajor : ast::MatrixOrder::kRowMajor;
}

}  // namespace shale::hlsl
