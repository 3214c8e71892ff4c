#pragma once

#include <cstdint>

#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/base/source_loc.h"
#include "middle/ir/inst.h"
#include "middle/ir/module.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ir {

// Appends to the body of one function, and keeps its structure well formed: it ends blocks that are
// left open, and drops what cannot be reached, though such instructions still get ids.
//
//   builder.BeginIf(condition);           builder.BeginLoop();
//   ...                                   builder.BreakUnless(condition);
//   builder.Else({a});                    ...
//   ...                                   builder.Continuing();
//   builder.End({b});                     ...
//   Id chosen = builder.Phi(type);        builder.End();
class Builder {
 public:
  Builder(Module& module, Function& function);

  Module& module() const { return module_; }
  Function& function() const { return function_; }
  // Whether control can reach the next instruction.
  bool reachable() const { return reachable_; }

  Id Emit(spv::Op op, Id type, View<Operand> operands, InstFlags flags = {}) {
    return Append(module_.New(Kind::kOperation, op, type, operands, loc, scope, flags));
  }
  Id ExtInst(Id set, uint32_t number, Id type, View<Operand> operands, InstFlags flags = {});
  Id Load(Id pointer, InstFlags flags = {}) {
    return Emit(spv::Op::OpLoad, module_.TypeOf(pointer).id(1), {pointer}, flags);
  }
  void Store(Id pointer, Id value) { Emit(spv::Op::OpStore, Id::kNone, {pointer, value}); }
  // Returns a pointer to a new variable of the function.
  Id Local(Id pointee);

  // Each ends the block.
  void Terminate(spv::Op op, View<Operand> operands = {});
  void Return(Id value = Id::kNone);
  // Leaves the innermost loop or switch.
  void Break();
  void Continue();
  // Goes to a label of an open region.
  void Jump(Id label, View<Operand> values = {});

  // Each leaves the innermost loop, or lets the block go on.
  void BreakIf(Id condition) { BreakWhen(Kind::kJumpIf, condition); }
  void BreakUnless(Id condition) { BreakWhen(Kind::kJumpUnless, condition); }

  // Each opens a region and returns its End label.
  Id BeginIf(Id condition, uint32_t control = 0);
  Id BeginSwitch(Id selector, uint32_t control = 0);
  Id BeginLoop(uint32_t control = 0, View<Operand> control_operands = {});

  // Starts the second block of an `if`. The first yields `values`.
  void Else(View<Operand> values = {});
  // Each starts a block of a switch, which the one before falls into. Labels with nothing between
  // them share a block.
  void Case(ScalarBits value);
  void Default();
  // Starts the second block of a loop.
  void Continuing();
  // Closes the innermost region, adding its Else, default case or Continuing if it has none. The
  // last block of an `if` or `switch` yields `values`.
  void End(View<Operand> values = {});
  // Directly after End: the next of the values that the region yields.
  Id Phi(Id type, InstFlags flags = {});

  // Ends the last block. A function that runs off its end returns nothing, or an undefined value.
  void Finish();

  // Given to each new instruction.
  SourceLoc loc = SourceLoc::kNone;
  ScopeId scope = ScopeId::kNone;

 private:
  struct Region {
    Id opener;
    Id end;
    Id second;            // Its Else, default case or Continuing.
    uint32_t first_case;  // In `cases_`.
    // One more than the index of the innermost such region, this one included.
    uint32_t loop;
    uint32_t breakable;
    bool live;  // Whether control reaches it. If not, none of it is in the body.
    bool in_second = false;
    bool end_reached = false;
    bool second_reached = false;
  };

  Id Append(Id id) {
    if (reachable_) function_.body.push_back(id);
    return id;
  }
  Id NewStructure(Kind kind, View<Operand> operands);
  Id Open(Id opener, Id end, Id second);
  void Place(Id label, bool reached);
  void AppendJump(Kind kind, Id label, View<Operand> rest);
  void JumpToEnd(Region& region, View<Operand> values);
  void BreakWhen(Kind kind, Id condition);
  Id BeginCase();
  void CloseSwitch(View<Operand> values);
  void CloseLoop();

  Module& module_;
  Function& function_;
  List<Region> regions_;
  List<Operand> cases_;  // The literals and labels of the open switches.
  List<Operand> scratch_;
  bool reachable_ = true;
};

}  // namespace shale::ir
