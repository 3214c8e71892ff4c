#include "frontend/sema/context.h"

#include "middle/ast/queries.h"

namespace shale::sema {

Context::Context(ast::Tree& tree, ast::Unit& unit, Language& language, Rules rules)
    : compilation(tree.compilation),
      arena(compilation.arena),
      tree(tree),
      types(tree.types),
      unit(unit),
      language(language),
      rules(rules),
      scopes(arena),
      layouts(types, arena),
      function(arena),
      default_values(arena),
      members_by_name(arena) {
  if (unit.file != FileId::kNone) tree.ExpectSource(compilation.sources[unit.file].text.size());
}

bool Context::CanAffordMore(SourceLoc loc) {
  constexpr Error<uint32_t> kTooMuchWork{"limit-instructions",
                                         "templates, large types and long lists expand this shader "
                                         "beyond the limit of {0} instructions"};
  constexpr uint64_t kFreePerByte = 4;
  const uint32_t limit = compilation.limits.instructions;
  if (spent_ <= limit + kFreePerByte * compilation.sources.bytes()) return true;
  compilation.diagnostics.ReportFatal(loc, kTooMuchWork, limit);
  return false;
}

std::string_view Context::TypeName(ast::TypeId type) const {
  return ast::TypeName(tree, type, unit.language);
}

}  // namespace shale::sema
