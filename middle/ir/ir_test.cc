#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "middle/base/compilation.h"
#include "middle/ir/builder.h"
#include "middle/ir/effects.h"
#include "middle/ir/module.h"
#include "middle/ir/print.h"
#include "middle/ir/verify.h"

namespace shale::ir {
namespace {

using enum spv::Op;

class IrTest : public testing::Test {
 protected:
  Id Twice(Id value) { return builder.Emit(OpIAdd, int_type, {value, value}); }
  std::string_view FaultOf(Scoping scoping = Scoping::kBlock) {
    return Verify(module, function, scoping).what;
  }
  std::string Finish() {
    builder.Finish();
    EXPECT_EQ(FaultOf(), "");
    return "\n" + Print(module, function);
  }

  Compilation compilation;
  Module module{compilation};
  Id int_type = module.ScalarType(ScalarKind::kInt);
  Function& function = module.AddFunction(module.VoidType(), {module.BoolType(), int_type});
  Id flag = function.parameters[0];
  Id number = function.parameters[1];
  Builder builder{module, function};
};

TEST_F(IrTest, InternsTypesAndConstantsButNotStructs) {
  EXPECT_EQ(module.ScalarType(ScalarKind::kMinInt), int_type);
  EXPECT_EQ(module.Int(-1), module.Int(-1));
  EXPECT_NE(module.Int(1), module.Uint(1));
  EXPECT_EQ(module.ScalarValue(module.Int(-1)), static_cast<ScalarBits>(-1));
  EXPECT_EQ(module.ArrayType(int_type, Id::kNone, 4), module.ArrayType(int_type, Id::kNone, 4));
  EXPECT_NE(module.ArrayType(int_type, Id::kNone, 4), module.ArrayType(int_type, Id::kNone, 16));
  EXPECT_NE(module.NewStruct({int_type}), module.NewStruct({int_type}));
}

TEST_F(IrTest, KnowsWhichTypesAreOpaque) {
  const Id holder = module.NewStruct({int_type, module.Type(OpTypeSampler)});
  EXPECT_TRUE(module[module.ArrayType(holder, module.Uint(2))].flags.Has(Flag::kOpaque));
  const Id reference = module.PointerType(spv::StorageClass::PhysicalStorageBuffer, int_type);
  EXPECT_FALSE(module[module.NewStruct({reference})].flags.Has(Flag::kOpaque));
}

TEST_F(IrTest, ACloneHasItsOwnAnnotations) {
  const Id original = builder.Local(int_type);
  module.SetName(original, compilation.names.Intern("x"));
  const Id copy = module.Clone(original);
  module.Decorate(copy, spv::Decoration::Restrict);
  EXPECT_EQ(module.NameOf(copy), module.NameOf(original));
  EXPECT_TRUE(module.HasDecoration(copy, spv::Decoration::Restrict));
  EXPECT_FALSE(module.HasDecoration(original, spv::Decoration::Restrict));
}

TEST_F(IrTest, BuilderCompletesRegionsAndDropsWhatCannotBeReached) {
  builder.BeginLoop();
  builder.BreakUnless(flag);
  builder.BeginSwitch(number);
  builder.Case(1);
  builder.Case(2);
  Twice(number);
  builder.Case(3);
  builder.Continue();
  builder.BeginIf(flag);
  builder.End();
  builder.End();
  builder.End();
  EXPECT_EQ(Finish(), R"(
function %1: void
  %2: bool = FunctionParameter
  %3: i32 = FunctionParameter
  ^4: loop ^5 ^6 #0
    jump_unless ^5 %2
    switch ^7 %3 #0 ^8 #1 ^9 #2 ^9 #3 ^10
    ^9: case
      %11: i32 = IAdd %3 %3
      jump ^10
    ^10: case
      jump ^6
    ^8: case
      jump ^7
    ^7: end
    jump ^6
  ^6: continuing
    jump ^4
  ^5: end
  Return
)");
}

TEST_F(IrTest, VerifierRefusesAValueOutsideItsBlock) {
  builder.BeginIf(flag);
  const Id inner = Twice(number);
  builder.End();
  Twice(inner);
  builder.Finish();
  EXPECT_EQ(FaultOf(), "an operand is not defined here");
  EXPECT_EQ(FaultOf(Scoping::kOrder), "");
}

TEST_F(IrTest, VerifierMatchesValuesToPhis) {
  builder.BeginIf(flag);
  builder.Else({number});
  builder.End();
  builder.Phi(int_type);
  builder.Finish();
  EXPECT_EQ(FaultOf(), "a jump has too few values");
}

TEST_F(IrTest, UnknownAndUserWrittenOperationsMayDoAnything) {
  const auto effect = [&](spv::Op op, View<Operand> operands, InstFlags flags = {}) {
    return EffectOf(module, module[builder.Emit(op, int_type, operands, flags)]);
  };
  EXPECT_EQ(effect(OpIAdd, {number, number}), Effect::kPure);
  EXPECT_EQ(effect(OpSDiv, {number, number}), Effect::kGuarded);
  EXPECT_EQ(effect(OpIAdd, {number, number}, Flag::kUserWritten), Effect::kWrites);
  EXPECT_EQ(effect(static_cast<spv::Op>(60000), {}), Effect::kWrites);
  EXPECT_EQ(effect(OpLoad, {number}), Effect::kReads);
  EXPECT_EQ(effect(OpLoad, {number, Literal(spv::MemoryAccessMask::Volatile)}), Effect::kWrites);
}

}  // namespace
}  // namespace shale::ir
