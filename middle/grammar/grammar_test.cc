#include "middle/grammar/grammar.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/grammar/names.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace shale::grammar {
namespace {

using ::testing::ElementsAre;

TEST(Grammar, DescribesAnInstruction) {
  const Instruction* load = Find(spv::Op::OpLoad);
  ASSERT_NE(load, nullptr);
  EXPECT_TRUE(load->has_type && load->has_result && load->requirements.empty());
  EXPECT_EQ(load->category, InstructionClass::kMemory);
  ASSERT_EQ(load->operands().size(), 2U);
  EXPECT_EQ(load->operands()[1].kind, OperandKind::kMemoryAccess);
  EXPECT_EQ(load->operands()[1].quantifier, Quantifier::kOptional);
}

TEST(Grammar, LacksUnassignedNumbers) {
  EXPECT_EQ(Find(static_cast<spv::Op>(9)), nullptr);
  EXPECT_EQ(Find(spv::Op::Max), nullptr);
  EXPECT_EQ(Find(ExtendedSet::kGlslStd450, 0), nullptr);
  EXPECT_EQ(NameOf(OperandKind::kDim, 1000), "");
}

TEST(Grammar, KnowsVersionsAndExtensions) {
  const Requirements& terminate = Find(spv::Op::OpTerminateInvocation)->requirements;
  EXPECT_FALSE(terminate.IsCoreIn(5));
  EXPECT_TRUE(terminate.IsCoreIn(6));
  EXPECT_THAT(terminate.extensions(), ElementsAre(Extension::SPV_KHR_terminate_invocation));
  const auto buffer_block = static_cast<uint32_t>(spv::Decoration::BufferBlock);
  EXPECT_FALSE(Find(OperandKind::kDecoration, buffer_block)->requirements.IsCoreIn(4));
  EXPECT_THAT(
      Find(ExtendedSet::kGlslStd450, GLSLstd450InterpolateAtSample)->requirements.capabilities(),
      ElementsAre(spv::Capability::InterpolationFunction));
}

TEST(Grammar, ImplicationIsTransitive) {
  EXPECT_TRUE(Implies(spv::Capability::Geometry, spv::Capability::Matrix));
  EXPECT_FALSE(Implies(spv::Capability::Shader, spv::Capability::Geometry));
}

TEST(Names, GoBothWays) {
  EXPECT_EQ(NameOf(spv::Op::OpSDot), "SDot");
  EXPECT_EQ(OpNamed("OpSDotKHR"), spv::Op::OpSDot);
  EXPECT_EQ(OpNamed("NoSuchOp"), std::nullopt);
  EXPECT_EQ(CapabilityNamed("Int64"), spv::Capability::Int64);
  EXPECT_EQ(NameOf(ExtendedSet::kGlslStd450, GLSLstd450FMix), "FMix");
  EXPECT_EQ(ExtensionNamed("SPV_KHR_multiview"), Extension::SPV_KHR_multiview);
  EXPECT_EQ(ExtendedInstructionNamed(*ExtendedSetNamed("NonSemantic.DebugPrintf"), "DebugPrintf"),
            1U);
}

}  // namespace
}  // namespace shale::grammar
