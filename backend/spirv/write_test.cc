#include "backend/spirv/write.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend/listing/spirv_tools.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/ir/builder.h"
#include "middle/ir/module.h"
#include "testing/text.h"

namespace shale::spirv {
namespace {

using test::Count;
using enum spv::Op;
using ir::Id;
using ir::Literal;
using spv::Decoration;
using spv::StorageClass;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// A compute shader, built by hand.
struct Shader {
  explicit Shader(SpirvVersion version = SpirvVersion::k1_0)
      : compilation({.vulkan_minor = static_cast<uint8_t>(version > SpirvVersion::k1_0 ? 3 : 0),
                     .spirv = version}),
        module(compilation),
        code(module, module.AddFunction(module.VoidType(), {})) {
    ir::EntryPoint entry(module.arena());
    entry.model = spv::ExecutionModel::GLCompute;
    entry.function = code.function().id;
    entry.name = compilation.names.Intern("main");
    entry.modes.push_back(
        {spv::ExecutionMode::LocalSize, module.arena().Copy({Literal(1), Literal(1), Literal(1)})});
    module.entry_points.push_back(entry);
  }

  Id Resource(StorageClass storage_class, Id type, const char* name) {
    const Id variable = module.AddVariable(storage_class, type);
    module.SetName(variable, compilation.names.Intern(name));
    module.Decorate(variable, Decoration::DescriptorSet, {Literal(0)});
    module.Decorate(variable, Decoration::Binding, {Literal(Raw(variable))});
    return variable;
  }

  // A pointer to the one member of a new storage buffer.
  Id Cell(ScalarKind kind, const char* name = "cell") {
    const Id block = module.NewStruct({module.ScalarType(kind)});
    module.Decorate(block, Decoration::Block);
    module.DecorateMember(block, 0, Decoration::Offset, {Literal(0)});
    return code.Emit(OpAccessChain,
                     module.PointerType(StorageClass::StorageBuffer, module.ScalarType(kind)),
                     {Resource(StorageClass::StorageBuffer, block, name), module.Int(0)});
  }

  Id Image(spv::Dim dim, uint32_t sampled) {
    return module.Type(OpTypeImage,
                       {module.ScalarType(ScalarKind::kFloat), Literal(dim), Literal(0), Literal(0),
                        Literal(0), Literal(sampled), Literal(spv::ImageFormat::Unknown)});
  }

  Id Unknown() {
    return code.Emit(OpIEqual, module.BoolType(),
                     {code.Load(Cell(ScalarKind::kInt)), module.Int(0)});
  }

  std::vector<uint32_t> Words(const Options& options = {}) {
    code.Finish();
    return Write(module, options);
  }

  // The assembly, once it has been validated.
  std::string Text(const Options& options = {}) {
    const std::vector<uint32_t> words = Words(options);
    std::string text;
    EXPECT_FALSE(listing::Disassemble(words, text));
    if (const auto problem = listing::Validate(words, compilation.target))
      ADD_FAILURE() << problem->text << text;
    return text;
  }

  Compilation compilation;
  ir::Module module;
  ir::Builder code;
};

TEST(Write, AnArmThatOnlyJumpsHasNoBlock) {
  Shader shader;
  const Id cell = shader.Cell(ScalarKind::kInt);
  shader.code.BeginIf(shader.Unknown());
  shader.code.Else({shader.code.Load(cell)});
  shader.code.End({shader.module.Int(7)});
  shader.code.Store(cell, shader.code.Phi(shader.module.ScalarType(ScalarKind::kInt)));
  const std::string text = shader.Text();
  EXPECT_EQ(Count(text, "OpLabel"), 3);
  EXPECT_THAT(text, ContainsRegex("OpPhi %int .*%int_7"));
}

TEST(Write, TwoEmptyArmsKeepTheirValuesApart) {
  Shader shader;
  const Id cell = shader.Cell(ScalarKind::kInt);
  shader.code.BeginIf(shader.Unknown());
  shader.code.Else({shader.module.Int(1)});
  shader.code.End({shader.module.Int(2)});
  shader.code.Store(cell, shader.code.Phi(shader.module.ScalarType(ScalarKind::kInt)));
  EXPECT_EQ(Count(shader.Text(), "OpLabel"), 3);
}

TEST(Write, NestsLoopsAndSwitches) {
  Shader shader;
  const Id cell = shader.Cell(ScalarKind::kInt);
  ir::Builder& code = shader.code;
  code.BeginLoop();
  code.BreakUnless(shader.Unknown());
  code.BeginSwitch(code.Load(cell));
  code.Case(1);
  code.Store(cell, shader.module.Int(2));
  code.Case(2);
  code.Continue();
  code.Case(3);
  code.Break();
  code.End();
  code.Continuing();
  code.BreakIf(shader.Unknown());
  code.End();
  const std::string text = shader.Text();
  EXPECT_THAT(text, ContainsRegex("OpLoopMerge [^\n]*\n *OpBranchConditional"));
  EXPECT_EQ(Count(text, "OpBranchConditional"), 2);
}

TEST(Write, RepeatsASampledImageInTheBlockThatUsesIt) {
  Shader shader;
  ir::Module& module = shader.module;
  const Id image = shader.Image(spv::Dim::Dim1D, 1);
  const Id joined = shader.code.Emit(
      OpSampledImage, module.Type(OpTypeSampledImage, {image}),
      {shader.code.Load(shader.Resource(StorageClass::UniformConstant, image, "ramp")),
       shader.code.Load(
           shader.Resource(StorageClass::UniformConstant, module.Type(OpTypeSampler), "linear"))});
  shader.code.BeginIf(shader.Unknown());
  const Id zero = module.Constant(ScalarKind::kFloat, 0);
  shader.code.Emit(OpImageSampleExplicitLod, module.VectorType(module[zero].type, 4),
                   {joined, zero, Literal(spv::ImageOperandsMask::Lod), zero});
  shader.code.End();
  const std::string text = shader.Text();
  EXPECT_EQ(Count(text, "OpSampledImage"), 2);
  EXPECT_THAT(text, HasSubstr("OpCapability Sampled1D"));
}

TEST(Write, AnExtensionIsDeclaredOnlyUntilItIsCore) {
  for (const SpirvVersion version : {SpirvVersion::k1_0, SpirvVersion::k1_3}) {
    Shader shader(version);
    shader.Cell(ScalarKind::kInt);
    EXPECT_EQ(Count(shader.Text(), "SPV_KHR_storage_buffer_storage_class"),
              version == SpirvVersion::k1_0 ? 1 : 0);
  }
}

TEST(Write, TheInterfaceHasResourcesFromVersion14) {
  for (const SpirvVersion version : {SpirvVersion::k1_3, SpirvVersion::k1_4}) {
    Shader shader(version);
    shader.Cell(ScalarKind::kInt, "used");
    shader.Resource(StorageClass::UniformConstant, shader.module.Type(OpTypeSampler), "unused");
    EXPECT_THAT(shader.Text(),
                HasSubstr(version == SpirvVersion::k1_3 ? "\"main\"\n" : "\"main\" %used\n"));
  }
}

TEST(Write, SmallNumbersThatAreOnlyStoredNeedNoArithmetic) {
  for (const bool computes : {false, true}) {
    Shader shader(SpirvVersion::k1_3);
    const Id half = shader.code.Load(shader.Cell(ScalarKind::kFloat16));
    shader.code.Emit(OpFConvert, shader.module.ScalarType(ScalarKind::kFloat), {half});
    if (computes) shader.code.Emit(OpFNegate, shader.module[half].type, {half});
    const std::string text = shader.Text();
    EXPECT_THAT(text, HasSubstr("OpCapability StorageBuffer16BitAccess"));
    EXPECT_EQ(Count(text, "OpCapability Float16"), computes ? 1 : 0);
  }
}

TEST(Write, APhiOfSmallNumbersNeedsArithmetic) {
  Shader shader(SpirvVersion::k1_3);
  const Id cell = shader.Cell(ScalarKind::kUint8);
  shader.code.BeginIf(shader.Unknown());
  shader.code.Else({shader.code.Load(cell)});
  shader.code.End({shader.code.Load(cell)});
  shader.code.Store(cell, shader.code.Phi(shader.module.ScalarType(ScalarKind::kUint8)));
  EXPECT_THAT(shader.Text(), HasSubstr("OpCapability Int8"));
}

TEST(Write, AnArrayOfPointersToSmallNumbersIsValid) {
  Shader shader(SpirvVersion::k1_5);
  ir::Module& module = shader.module;
  const Id pointer = module.PointerType(StorageClass::PhysicalStorageBuffer,
                                        module.ScalarType(ScalarKind::kFloat16));
  shader.code.Local(module.ArrayType(pointer, module.Uint(2)));
  EXPECT_THAT(shader.Text(), HasSubstr("Capability Float16"));
}

TEST(Write, AnAtomicNeedsTheCapabilityForItsWidth) {
  Shader shader(SpirvVersion::k1_3);
  ir::Module& module = shader.module;
  const Id zero = module.Constant(ScalarKind::kDouble, 0);
  shader.code.Emit(OpAtomicFAddEXT, module[zero].type,
                   {shader.Cell(ScalarKind::kDouble), module.Uint(1), module.Uint(0), zero});
  const std::string text = shader.Text();
  EXPECT_THAT(text, HasSubstr("OpCapability AtomicFloat64AddEXT"));
  EXPECT_THAT(text, Not(HasSubstr("AtomicFloat32AddEXT")));
}

TEST(Write, ReportsWhatTheTargetLacks) {
  Shader shader;
  shader.code.Emit(OpGroupNonUniformElect, shader.module.BoolType(), {shader.module.Uint(3)});
  EXPECT_THAT(shader.Words(), IsEmpty());
  EXPECT_EQ(shader.compilation.diagnostics.all()[0].text,
            "this needs SPIR-V 1.3, but the target is SPIR-V 1.0");
}

TEST(Write, ReportsAnExtensionThatIsNotAllowed) {
  Shader shader;
  shader.Cell(ScalarKind::kInt);
  EXPECT_THAT(shader.Words({.allowed_extensions = {"SPV_KHR_multiview"}}), IsEmpty());
  EXPECT_EQ(shader.compilation.diagnostics.all()[0].name, "spirv-extension");
}

// The text of the first error, or nothing.
std::string FirstError(Shader& shader) {
  if (!shader.Words().empty()) return "";
  return std::string(shader.compilation.diagnostics.all()[0].text);
}

TEST(Write, ReportsAnExtensionThatNeedsALaterVersion) {
  Shader shader;
  shader.module.capabilities.push_back(spv::Capability::MeshShadingEXT);
  EXPECT_THAT(FirstError(shader), HasSubstr("needs SPIR-V 1.4"));
}

TEST(Write, ReportsWhatOnlyOpenGlHas) {
  Shader shader;
  shader.Resource(StorageClass::UniformConstant, shader.Image(spv::Dim::Rect, 1), "rectangle");
  EXPECT_EQ(FirstError(shader), "Vulkan does not have rectangle textures");
}

struct UniversalLimit {
  uint32_t most;
  const char* text;
  void (*build)(Shader& shader, uint32_t count);
};

constexpr UniversalLimit kUniversalLimits[] = {
    {65'532, "elements",
     [](Shader& s, uint32_t count) {
       s.module.Composite(s.module.ArrayType(s.module.BoolType(), s.module.Uint(count)),
                          std::vector<ir::Operand>(count, s.module.Bool(true)));
     }},
    {65'535, "bytes in a name",
     [](Shader& s, uint32_t count) {
       s.module.SetName(s.module.BoolType(),
                        s.compilation.names.InternCopy(std::string(count, 'n')));
     }},
    {1023, "levels of branches",
     [](Shader& s, uint32_t count) {
       for (uint32_t i = 0; i < count; ++i) s.code.BeginIf(s.module.Bool(true));
       for (uint32_t i = 0; i < count; ++i) s.code.End();
     }},
    {65'535, "global variables",
     [](Shader& s, uint32_t count) {
       while (count-- > 0) s.module.AddVariable(StorageClass::Private, s.module.BoolType());
     }},
    {524'287, "local variables",
     [](Shader& s, uint32_t count) {
       while (count-- > 0) s.code.Local(s.module.BoolType());
     }},
    {255, "execution modes",
     [](Shader& s, uint32_t count) {
       auto& modes = s.module.entry_points[0].modes;
       while (modes.size() < count) modes.push_back(modes[0]);
     }},
    {255, "indices",
     [](Shader& s, uint32_t count) {
       Id type = s.module.BoolType();
       for (uint32_t i = 0; i < count; ++i) type = s.module.ArrayType(type, s.module.Uint(1));
       std::vector<ir::Operand> operands(1 + count, Literal(0));
       operands[0] = s.module.Null(type);
       s.code.Emit(OpCompositeExtract, s.module.BoolType(), operands);
     }},
    {255, "parameters",
     [](Shader& s, uint32_t count) {
       s.module.AddFunction(s.module.VoidType(), std::vector(count, s.module.BoolType()));
     }},
    {255, "arguments",
     [](Shader& s, uint32_t count) {
       s.code.ExtInst(s.module.Import("NonSemantic.Test"), 1, s.module.VoidType(),
                      std::vector<ir::Operand>(count, s.module.Bool(true)));
     }},
    {16'383, "cases",
     [](Shader& s, uint32_t count) {
       s.code.BeginSwitch(s.module.Int(0));
       while (count-- > 0) s.code.Case(count);
       s.code.End();
     }},
    {16'383, "members",
     [](Shader& s, uint32_t count) {
       s.module.NewStruct(std::vector<ir::Operand>(count, s.module.BoolType()));
     }},
    {255, "levels of structs",
     [](Shader& s, uint32_t count) {
       for (Id type = s.module.BoolType(); count > 0; --count) type = s.module.NewStruct({type});
     }},
};

TEST(Write, GoesUpToEachUniversalLimitAndNoFurther) {
  for (const UniversalLimit& limit : kUniversalLimits) {
    Shader within;
    limit.build(within, limit.most);
    EXPECT_EQ(FirstError(within), "");
    Shader beyond;
    limit.build(beyond, limit.most + 1);
    EXPECT_THAT(FirstError(beyond), HasSubstr(std::to_string(limit.most) + " " + limit.text));
  }
}

TEST(Write, DescribesAModuleThatHasNoSource) {
  Shader shader;
  shader.module.SetName(shader.code.Local(shader.module.BoolType()),
                        shader.compilation.names.Intern("flag"));
  const std::string text = shader.Text({.names = false, .debug_info = true});
  EXPECT_THAT(text, HasSubstr("DebugLocalVariable"));
  EXPECT_THAT(text, Not(HasSubstr("OpName")));
}

}  // namespace
}  // namespace shale::spirv
