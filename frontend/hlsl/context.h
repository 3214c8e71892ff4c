// What the parser shares with the code for resources and for the shader's interface.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "frontend/hlsl/details.h"
#include "frontend/hlsl/options.h"
#include "frontend/sema/context.h"
#include "middle/ast/tree.h"
#include "middle/base/store.h"

namespace shale::hlsl {

struct ResourceState;
struct InterfaceState;

// The ast::Wrapper::tag of an enumeration. All other wrappers are built-in objects.
inline constexpr uint32_t kEnumTag = 0;

// In a struct, each base class is a leading member without a name. Bit-fields that share a word are
// one member, named after the first. A method's first parameter is `this`, a kReferenceParameter.
class Context : public sema::Context {
 public:
  Context(ast::Tree& tree, ast::Unit& unit, sema::Language& language, const Options& options);

  bool follows_dxc() const { return options.conventions == Conventions::kDxc; }

  // Reports what glslang tolerates and DXC refuses, as a warning or an error. Returns whether it
  // is tolerated.
  template <typename... Args>
  bool Tolerate(SourceLoc loc, Error<Args...> message, std::type_identity_t<Args>... args) {
    if (follows_dxc()) {
      Report(loc, message, args...);
      return false;
    }
    Report(loc, Warning<Args...>{message.name, message.format}, args...);
    return true;
  }

  // Of a parameter, a local or a static variable.
  const Details& DetailsOf(ast::VariableId id) const { return OrNone(variable_details.Get(id)); }
  // A function's attributes and modifiers, and its result's semantic.
  const Details& DetailsOf(ast::FunctionId id) const { return OrNone(function_details.Get(id)); }
  const Details& DetailsOf(ast::TypeId owner, uint32_t member) const;

  bool IsEnum(ast::TypeId type) const {
    return types[type].kind == ast::TypeKind::kWrapper && types.WrapperOf(type).tag == kEnumTag;
  }
  // Whether the type is a texture, a buffer or another whose operations are built in.
  bool IsObject(ast::TypeId type) const {
    const ast::TypeKind kind = types[type].kind;
    return kind > ast::TypeKind::kStruct && kind != ast::TypeKind::kString && !IsEnum(type);
  }

  // The order of a matrix declared here with these modifiers, in the tree's terms.
  ast::MatrixOrder OrderOf(Modifiers modifiers) const;

  const Options& options;
  bool row_major;  // The default, which `#pragma pack_matrix` changes.
  SideTable<ast::VariableId, const Details*> variable_details;
  SideTable<ast::FunctionId, const Details*> function_details;
  SideTable<ast::StructId, std::span<const Details* const>> member_details;

  // Each is made in the arena by its package, on first use.
  ResourceState* resource_state = nullptr;
  InterfaceState* interface_state = nullptr;

 private:
  static const Details& OrNone(const Details* details) {
    return details != nullptr ? *details : kNoDetails;
  }
};

}  // namespace shale::hlsl
