#include "gtest/gtest.h"
#include "middle/ast/queries.h"
#include "middle/ast/tree.h"

namespace shale::ast {
namespace {

class TypesTest : public testing::Test {
 protected:
  TypeId NewStruct(std::initializer_list<Member> members) {
    return types_.NewStruct({.members = compilation_.arena.Copy(members)});
  }
  ExprId Length(VariableId constant) {
    return tree_.AddExpr({.kind = ExprKind::kVariable, .type = kIntType, .payload = Raw(constant)});
  }

  Compilation compilation_;
  Tree tree_{compilation_};
  Types& types_ = tree_.types;
};

TEST_F(TypesTest, NumericTypesKeepTheirShapeInAnotherKind) {
  const TypeId matrix = MatrixType(ScalarKind::kFloat, 2, 3);
  EXPECT_EQ(types_[matrix].element, VectorType(ScalarKind::kFloat, 3));
  EXPECT_EQ(types_.WithScalar(matrix, ScalarKind::kDouble), MatrixType(ScalarKind::kDouble, 2, 3));
  EXPECT_EQ(types_.WithScalar(types_.Vector(ScalarKind::kInt, 9), ScalarKind::kBool),
            types_.Vector(ScalarKind::kBool, 9));
  EXPECT_EQ(types_.WithScalar(kVoidType, ScalarKind::kBool), TypeId::kNone);
}

TEST_F(TypesTest, ArraysAreEqualByLengthAndStructsByDeclaration) {
  EXPECT_EQ(types_.Array(kIntType, 3), types_.Array(kIntType, 3));
  EXPECT_NE(types_.Array(kIntType, 3), types_.Array(kIntType, 4));
  EXPECT_NE(NewStruct({{.type = kIntType}}), NewStruct({{.type = kIntType}}));
}

TEST_F(TypesTest, SpecialisedLengthsAreEqualOnlyForTheSameConstant) {
  const VariableId n = tree_.variables.Add({});
  const VariableId m = tree_.variables.Add({});
  EXPECT_EQ(types_.Array(kIntType, 3, Length(n)), types_.Array(kIntType, 3, Length(n)));
  EXPECT_NE(types_.Array(kIntType, 3, Length(n)), types_.Array(kIntType, 3, Length(m)));
  EXPECT_NE(types_.Array(kIntType, 3, Length(n)), types_.Array(kIntType, 3));
}

TEST_F(TypesTest, AggregatesKnowWhatTheyHold) {
  const TypeId inner =
      NewStruct({{.type = VectorType(ScalarKind::kBool, 2)}, {.type = kSamplerType}});
  const TypeId outer = types_.Array(inner, 5);
  EXPECT_EQ(types_[outer].contents, (Contents{Holds::kBool, Holds::kOpaque}));
  EXPECT_EQ(types_.ScalarCount(outer), 15u);
  EXPECT_EQ(types_.Depth(outer), 2u);
  EXPECT_EQ(types_.ScalarCount(types_.Array(types_.Array(outer, 1u << 30), 1u << 30)), ~0u);
}

TEST_F(TypesTest, NamesFollowTheLanguage) {
  const TypeId type = types_.Array(types_.Array(MatrixType(ScalarKind::kFloat, 2, 3), 4), 0);
  EXPECT_EQ(TypeName(tree_, type, spv::SourceLanguage::GLSL), "mat2x3[][4]");
  EXPECT_EQ(TypeName(tree_, type, spv::SourceLanguage::HLSL), "float2x3[][4]");
  const TypeId image =
      types_.Image(VectorType(ScalarKind::kUint, 4), {.arrayed = true, .storage = true});
  EXPECT_EQ(TypeName(tree_, image, spv::SourceLanguage::GLSL), "uimage2DArray");
  EXPECT_EQ(TypeName(tree_, image, spv::SourceLanguage::HLSL), "RWTexture2DArray<uint4>");
}

}  // namespace
}  // namespace shale::ast
