#include <fstream>
#include <iterator>
#include <string>

#include "frontend/builtins/availability.h"
#include "frontend/builtins/extension.h"
#include "frontend/builtins/extensions_page.h"
#include "frontend/builtins/table_writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/base/compilation.h"

namespace shale::builtins {
namespace {

using enum Extension;
using testing::HasSubstr;
using testing::Not;

TEST(Extension, IsFoundByItsName) {
  for (Extension extension : AllExtensions())
    EXPECT_EQ(FindExtension(NameOf(extension)), extension);
  EXPECT_EQ(NameOf(k3DL_array_objects), "GL_3DL_array_objects");
  EXPECT_EQ(FindExtension("GL_EXT_ray"), kNone);
  EXPECT_EQ(FindExtension("zzz"), kNone);
}

TEST(Extension, IsOfferedFromItsFirstVersion) {
  EXPECT_FALSE(IsOffered(EXT_multiview, 300, true));
  EXPECT_TRUE(IsOffered(EXT_multiview, 310, true));
  EXPECT_FALSE(IsOffered(OES_texture_3D, 460, false));
}

TEST(Extension, PageIsCurrent) {
  std::ifstream page("docs/extensions.md");
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(page), {}), ExtensionsPage())
      << "The page says how to write it again.";
}

Dialect DialectOf(uint16_t version, bool es) {
  return {.version = version, .es = es, .stage = Stage::kFragment};
}

// What Require reports, if anything.
std::string Complaint(const Dialect& dialect, const Availability& feature) {
  Compilation compilation;
  EXPECT_EQ(dialect.Require(feature, compilation.diagnostics, SourceLoc::kNone, "f"),
            dialect.Has(feature));
  return compilation.diagnostics.all().empty() ? ""
                                               : std::string(compilation.diagnostics.all()[0].text);
}

TEST(Dialect, FollowsImplicationsThroughSeveralSteps) {
  Dialect dialect = DialectOf(310, true);
  dialect.Set(ANDROID_extension_pack_es31a, Behavior::kEnable);
  EXPECT_TRUE(dialect.Has(EXT_shader_io_blocks));
  dialect.SetAll(Behavior::kDisable);
  EXPECT_TRUE(dialect.enabled.empty());
}

TEST(Dialect, NamesOnlyTheRemediesOfItsOwnProfile) {
  constexpr Availability kFeature =
      Since(400, 320).Or(ARB_gpu_shader5, OES_gpu_shader5).From(150, 310);
  EXPECT_EQ(Complaint(DialectOf(330, false), kFeature),
            "'f' needs version 400 or GL_ARB_gpu_shader5");
  EXPECT_EQ(Complaint(DialectOf(300, true), kFeature),
            "'f' needs version 320 es or GL_OES_gpu_shader5 with version 310 es");
  EXPECT_EQ(Complaint(DialectOf(400, false), kFeature), "");
}

TEST(Dialect, WarnsOnlyIfNoOtherExtensionProvidesTheFeature) {
  constexpr Availability kFeature = With(EXT_ray_tracing, EXT_ray_query);
  Dialect dialect = DialectOf(460, false);
  dialect.Set(EXT_ray_tracing, Behavior::kWarn);
  EXPECT_EQ(Complaint(dialect, kFeature), "'f' uses GL_EXT_ray_tracing");
  dialect.Set(EXT_ray_query, Behavior::kEnable);
  EXPECT_EQ(Complaint(dialect, kFeature), "");
}

TEST(Dialect, KeepsRemovedFeaturesInTheCompatibilityProfile) {
  constexpr Availability kFeature = kEverywhere.RemovedIn(140, 300);
  Dialect dialect = DialectOf(140, false);
  EXPECT_THAT(Complaint(dialect, kFeature), HasSubstr("removed in version 140"));
  dialect.Set(ARB_compatibility, Behavior::kEnable);
  EXPECT_TRUE(dialect.Has(kFeature));
}

TEST(Dialect, ChecksStageAndTarget) {
  EXPECT_EQ(Complaint(DialectOf(450, false), kEverywhere.In(Stage::kVertex)),
            "'f' is not available in fragment shaders");
  EXPECT_EQ(Complaint(DialectOf(450, false), kEverywhere.For(kOpenGlClients)),
            "'f' is not available when compiling for Vulkan");
}

std::string TableOf(bool hlsl, const std::string& row) {
  TableWriter writer(hlsl);
  EXPECT_EQ(writer.AddLine("class real float double"), "");
  const std::string error = writer.AddLine(row);
  return error.empty() ? writer.Finish() : error;
}

TEST(TableWriter, GivesEachLanguageItsOwnNames) {
  const std::string row = "dFd{x,y} dd{x,y} realN(realN) OpDPd{x,y}";
  EXPECT_THAT(TableOf(false, row),
              AllOf(HasSubstr("\"dFdx\""), HasSubstr("\"dFdy\""), Not(HasSubstr("\"ddx\""))));
  EXPECT_THAT(TableOf(true, row), AllOf(HasSubstr("\"ddy\""), HasSubstr("OpDPdy")));
}

TEST(TableWriter, NoticesArgumentsThatAreRepeatedOrReordered) {
  EXPECT_THAT(TableOf(false, "f - real(real, real) add($0, $1)"), Not(HasSubstr("RowFlag")));
  EXPECT_THAT(TableOf(false, "f - real(real, real) add($1, $0)"), HasSubstr("kReordersArguments"));
  EXPECT_THAT(TableOf(false, "f - real(real) mul($0, $0)"), HasSubstr("kRepeatsArgument"));
}

TEST(TableWriter, RefusesMalformedRows) {
  EXPECT_THAT(TableOf(false, "f - realN(rael) std.Sin"), HasSubstr("expected a kind"));
  EXPECT_THAT(TableOf(false, "f - real(real) add($0, 1"), HasSubstr("expected ')'"));
  EXPECT_THAT(TableOf(false, "f - real(real) std.Sin std.Cos"), HasSubstr("expected the end"));
}

}  // namespace
}  // namespace shale::builtins
