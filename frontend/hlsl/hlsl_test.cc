#include <string_view>

#include "frontend/hlsl/options.h"
#include "frontend/hlsl/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace shale::hlsl {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Types, HaveSeveralSpellings) {
  EXPECT_THAT(Faults(R"(
    SAME(vector, float4); SAME(matrix, float4x4); SAME(vector<int, 3>, int3);
    SAME(matrix<uint, 2, 3>, dword2x3); SAME(unsigned, uint); SAME(unsigned int2, uint32_t2);
    static half h; TYPE(h, float);
    typedef int Pair[2], One; SAME(Pair, int[2]); SAME(One, int);
    static float2x3 m; TYPE(m[0], float3); TYPE(m._m00_m12, float2); TYPE(m._23, float);
  )"),
              IsEmpty());
}

TEST(Types, Of16BitsMustBeEnabled) {
  EXPECT_THAT(Errors("static int16_t x;"), ElementsAre("needs-16bit-types"));
  Options options = Modern();
  options.enable_16bit_types = true;
  EXPECT_THAT(
      Faults("SAME(half, float16_t); SAME(min16uint2, uint16_t2); TYPE(1.0h, half);", options),
      IsEmpty());
}

TEST(Types, CanBeHiddenByVariables) {
  EXPECT_THAT(
      Errors("float f(float float) { float sample = (float) * float; return sample; }", Legacy()),
      IsEmpty());
}

TEST(Types, CanShareTheirNameWithAVariable) {
  EXPECT_THAT(Errors("struct View { float zoom; }; ConstantBuffer<View> View; float f() { struct "
                     "View v = View; return View.zoom; }"),
              IsEmpty());
}

TEST(Types, ThatNoValueCanHaveAreRefused) {
  EXPECT_THAT(Errors("struct S { string s; }; static string t[2];"),
              ElementsAre("string-variable", "string-variable"));
  EXPECT_THAT(Errors("struct S { ConstantBuffer<S> s; };"), ElementsAre("incomplete-type"));
  EXPECT_THAT(Errors("Texture2D t[2][];"), ElementsAre("unsized-array"));
  EXPECT_THAT(Errors("struct S { void operator=(int); };"),
              ElementsAre("operator-not-overloadable"));
}

TEST(Expressions, LiteralsTakeTheirContextsType) {
  EXPECT_THAT(Faults(R"(
    static min16float h; static uint u; static int i; static double d; static bool b;
    TYPE(h * 2.0, min16float); TYPE(h * 2.0f, float); TYPE(u + 1, uint); TYPE(i + u, uint);
    TYPE(i * 0.5, float); TYPE(d * 0.5, double); TYPE(b + b, int); TYPE(1, int);
    static_assert(5000000000 / 1000 == 5000000); static_assert(-7 % 3 == -1);
  )"),
              IsEmpty());
}

TEST(Expressions, BindAsInC) {
  EXPECT_THAT(Faults(R"(
    static_assert(1 + 2 * 3 == 7); static_assert((1 << 2 + 1) == 8); static_assert(8 - 4 - 2 == 2);
    static_assert((1 | 2 & 4) == 1); static_assert((false ? 1 : true ? 2 : 3) == 2);
    static_assert((int)-2.5 == -2); static_assert(int2(3, 4).y == 4);
  )"),
              IsEmpty());
}

TEST(Expressions, SizeofPacksScalars) {
  EXPECT_THAT(Faults(R"(
    struct S { float a; double b; bool c; };
    static float3 v[2];
    static_assert(sizeof(S) == 24); static_assert(sizeof v == 24); static_assert(sizeof(1) == 4);
    struct Empty {}; static_assert(sizeof(Empty[2]) == 0);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("static uint n = sizeof(Texture2D);"), ElementsAre("no-size"));
}

TEST(Initializers, AreFlattened) {
  EXPECT_THAT(Faults(R"(
    struct S { int a; float2 b; };
    static const S s[] = {1, 2, 3, int2(4, 5), {6}};
    TYPE(s, S[2]); static_assert(s[1].a == 4 && s[1].b.y == 6);
  )"),
              IsEmpty());
}

TEST(Initializers, MayStopShortOnlyForGlslang) {
  constexpr std::string_view kSource =
      "static const int2 v[2] = {{1}, {2}}; _Static_assert(v[0].y == 0 && v[1].x == 2, \"\");";
  EXPECT_THAT(Errors(kSource, Legacy()), IsEmpty());
  EXPECT_THAT(Errors(kSource), ElementsAre("bad-constructor"));
}

TEST(Overloads, PreferTheNearestConversion) {
  EXPECT_THAT(Faults(R"(
    int1 f(int); int2 f(float); int3 f(float3); int4 f(min16float);
    static uint u; static double d; static min16float h; static float4 v;
    TYPE(f(1), int1); TYPE(f(1.0), int2); TYPE(f(d), int2); TYPE(f(h), int4); TYPE(f(v), int3);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("void f(int); void f(int, int b = 1); void g() { f(1); }"),
              ElementsAre("ambiguous-call"));
}

TEST(Overloads, OfHalfGiveWayToFloat) {
  EXPECT_THAT(Faults(R"(
    int1 f(half2 x) { return 1; } int2 f(float2 x) { return 2; }
    int2 g(float x) { return 2; } int1 g(half x) { return 1; }
    static half2 h; TYPE(f(h), int2); TYPE(g(h.x), int2);
  )"),
              IsEmpty());
}

TEST(Overloads, JoinTheIntrinsics) {
  EXPECT_THAT(Faults(R"(
    struct S { int a; };
    bool length(S s); bool dot(float2 a, float2 b);
    static S s; static float2 two; static float3 three;
    TYPE(length(s), bool); TYPE(length(two), float); TYPE(dot(two, two), bool); TYPE(dot(three, three), float);
  )"),
              IsEmpty());
}

TEST(Namespaces, NestReopenAndLend) {
  EXPECT_THAT(Faults(R"(
    namespace a { static const int x = 1; struct S {}; int2 f(S); namespace b { static const int x = 2; } }
    namespace a::b { static const int y = x + ::a::x; }
    namespace c = a::b;
    using a::x;
    static_assert(c::y == 3 && x == 1);
    static a::S s; TYPE(f(s), int2);
    void g() { using namespace a::b; static_assert(y == 3); }
  )"),
              IsEmpty());
  EXPECT_THAT(Messages("namespace n { static int count; } static int x = n::cuont;", Modern()),
              ElementsAre("undeclared: 'n' has no member 'cuont'; did you mean 'count'?"));
}

TEST(Enums, CountOnAndConvertOneWay) {
  EXPECT_THAT(Faults(R"(
    enum E { kA = 2, kB, kC = kA | 8 }; enum class F : uint64_t { kA };
    static_assert(kB == 3 && E::kC == 10 && sizeof(F) == 8); TYPE(F::kA, F); TYPE(kA + 1, int);
    int1 f(int); int2 f(E); TYPE(f(kA), int2); TYPE(f(2), int1);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("enum E { kA = sizeof(struct S { int s; }) }; static E e = kA;"), IsEmpty());
  EXPECT_THAT(Errors("enum class F { kA }; static int x = F::kA; static F y = 0;"),
              ElementsAre("cannot-convert", "cannot-convert"));
}

TEST(Structs, InheritMembersAndMethods) {
  EXPECT_THAT(Faults(R"(
    struct A { int a; int2 f() { return g(); } int g() { return a; } static const int k = 4; };
    class B : public A { public: float a; float2 h(); };
    float2 B::h() { return f() + A::a + this.a; }
    static B b; TYPE(b.a, float); TYPE(((A)b).a, int); TYPE(b.f(), int2); static_assert(B::k == 4);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("struct S { int a; static int f() { return a; } };"),
              ElementsAre("no-object"));
  EXPECT_THAT(Errors("struct S { S next; };"), ElementsAre("incomplete-type"));
}

TEST(Structs, InFunctionsSeeItsTypesButNotItsVariables) {
  EXPECT_THAT(Errors("void f() { typedef int I; const int k = 1; struct S { I g() { I i = k; "
                     "return i; } }; }"),
              IsEmpty());
  EXPECT_THAT(Errors("void f(int v) { struct S { int g() { return v; } }; }"),
              ElementsAre("undeclared"));
}

TEST(Structs, PackBitFields) {
  EXPECT_THAT(Faults(R"(
    struct S { uint a : 4; uint : 4; uint b : 8; int c : 2; };
    static_assert(sizeof(S) == 8);
    static const S s = {17, 2, -1};
    static_assert(s.a == 1 && s.b == 2 && s.c == -1);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("struct S { float a : 4; uint b : 33; };"),
              ElementsAre("bad-bit-field", "bad-bit-field"));
}

TEST(Structs, ConvertToTheirLikeOnlyBefore2021) {
  constexpr std::string_view kSource =
      "struct A { int x; }; struct B { int y; }; static A a; static B b = a;";
  Options options = Modern();
  EXPECT_THAT(Errors(kSource, options), ElementsAre("cannot-convert"));
  options.version = LanguageVersion::k2018;
  EXPECT_THAT(Errors(kSource, options), IsEmpty());
}

TEST(Operators, AreOverloadedByMethods) {
  EXPECT_THAT(Faults(R"(
    struct S {
      int1 operator+(S); int2 operator+(float); int3 operator[](int); int4 operator()(int, int);
      bool operator<(S); uint operator-(); operator float() { return 1; }
    };
    static S s;
    TYPE(s + s, int1); TYPE(s + 1, int2); TYPE(s[0], int3); TYPE(s(1, 2), int4); TYPE(s < s, bool);
    TYPE(-s, uint); TYPE((float)s, float);
  )"),
              IsEmpty());
}

TEST(Statements, ScopeLoopVariablesByVersion) {
  constexpr std::string_view kSource = "int f() { for (int i = 0; i < 2; ++i) {} return i; }";
  Options options = Modern();
  EXPECT_THAT(Errors(kSource, options), ElementsAre("undeclared"));
  options.version = LanguageVersion::k2018;
  EXPECT_THAT(Errors(kSource, options), IsEmpty());
}

TEST(Effects, AreSkipped) {
  EXPECT_THAT(Errors(R"(
    float tint <string ui = "Tint"; float most = 1;> = 0.5;
    SamplerState a { Filter = LINEAR; };
    sampler b = sampler_state { Texture = <t>; };
    BlendState off { BlendEnable[0] = FALSE; };
    string group <string label = "Colours";>;
    technique11 Draw { pass First { SetPixelShader(0); } }
  )",
                     Legacy()),
              IsEmpty());
}

TEST(Recovery, ReportsEachFaultOnce) {
  EXPECT_THAT(Errors(R"(
    Missing a;
    void f() { int x = 1 +; if (x + ) { y = a.b; } int z[] = {1, ]; }
  )"),
              testing::IsSupersetOf({"undeclared", "syntax"}));
  EXPECT_THAT(
      Errors("static flaot a; void f() { a.x = a + 1; g(a); } struct S { int b }; static S s;"),
      ElementsAre("undeclared", "undeclared", "syntax"));
}

}  // namespace
}  // namespace shale::hlsl
