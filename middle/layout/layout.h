// Where values lie in a buffer.
#pragma once

#include <cstdint>
#include <span>

#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/types.h"
#include "middle/base/arena.h"
#include "middle/base/hash.h"
#include "middle/base/list.h"
#include "middle/base/store.h"

namespace shale::layout {

struct Rules {
  ast::Packing packing = ast::Packing::kStd430;                    // kNone is laid out as kScalar.
  ast::MatrixOrder matrix_order = ast::MatrixOrder::kColumnMajor;  // kNone is column-major.

  // The rules inside a member, which may have its own matrix order.
  Rules For(const ast::Qualifiers& member) const {
    return member.matrix_order == ast::MatrixOrder::kNone ? *this
                                                          : Rules{packing, member.matrix_order};
  }
  friend bool operator==(Rules, Rules) = default;
};

// A size, offset or stride that does not fit in 32 bits.
inline constexpr uint32_t kTooLarge = ~0u;

struct Layout {
  uint32_t size = 0;  // In bytes. An unsized array has none.
  uint32_t alignment = 1;
  uint32_t array_stride = 0;   // Of an array.
  uint32_t matrix_stride = 0;  // Of a matrix, or of arrays of them.
  // Of a struct's members. A member's `offset` and `align` qualifiers are obeyed, unchecked.
  std::span<const uint32_t> offsets;
};

// Two members of a struct that share bytes. `later` starts within `earlier`.
struct Overlap {
  const ast::Member* earlier;
  const ast::Member* later;
};

// Lays out types, and remembers structs, so each costs once. It is free to make.
class Layouts {
 public:
  Layouts(const ast::Types& types, Arena& arena)
      : types_(types), arena_(arena), structs_(arena, 1), index_(arena, 8) {}

  Layout Of(ast::TypeId type, Rules rules);

  // The offset of a member with no `offset` qualifier, when those before it end at `end`.
  uint32_t NextOffset(uint32_t end, const ast::Member& member, Rules rules);
  // What a member's explicit offset must be a multiple of.
  uint32_t OffsetAlignment(const ast::Member& member, Rules rules);
  // Finds where explicit offsets make members overlap. An array that is sized at run time has no
  // end. With `in_order`, a member that lies before an earlier one counts too.
  List<Overlap> Overlaps(std::span<const ast::Member> members, Rules rules, bool in_order = false);

 private:
  enum class EntryId : uint32_t { kNone };
  struct Entry {
    ast::TypeId type;
    Rules rules;
    Layout layout;
  };

  Layout OfStruct(ast::TypeId type, Rules rules);
  Layout PlaceMembers(std::span<const ast::Member> members, Rules rules);
  uint32_t Place(uint32_t end, const ast::Member& member, const Layout& layout, Rules rules) const;

  const ast::Types& types_;
  Arena& arena_;
  Store<EntryId, Entry> structs_;
  HashIndex<EntryId> index_;
};

}  // namespace shale::layout
