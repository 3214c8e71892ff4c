// What each name inside `layout(...)` means, and where it may stand (GLSL 4.60, 4.4).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/context.h"

namespace shale::glsl {

struct LayoutValue {
  ast::ExprId expr;
  bool is_literal;
};

// Adds `name` or `name = value`. A later one overrides an earlier one.
void AddLayoutQualifier(Context& context, SourceLoc loc, Symbol name,
                        std::optional<LayoutValue> value, DeclaredQualifiers& qualifiers);

enum class LayoutSite : uint8_t { kDefault, kVariable, kBlock, kMember };

// Reports and removes the layout qualifiers that this kind of declaration cannot have with its
// storage.
void CheckLayoutSite(Context& context, SourceLoc loc, LayoutSite site,
                     DeclaredQualifiers& qualifiers);
// Reports any that is not `allowed`: "'location' cannot be used on `subject`".
void RejectLayouts(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers,
                   std::string_view subject, LayoutIds allowed = {});

// The kind of scalar that an image of this format holds.
ScalarKind TexelKindOf(spv::ImageFormat format);
std::string_view SpellingOf(spv::ImageFormat format);

}  // namespace shale::glsl
