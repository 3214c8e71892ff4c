#include <string>

#include "frontend/hlsl/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/text.h"

namespace shale::hlsl {
namespace {

using test::Repeated;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Limits, BoundNestingButNotChains) {
  for (const std::string& nested :
       {"static int x = " + Repeated(5000, "("), "static int x = " + Repeated(5000, "-"),
        "static int x[] = " + Repeated(5000, "{"), "void f() " + Repeated(5000, "{"),
        Repeated(5000, "struct S { "), Repeated(5000, "namespace n { "), Repeated(5000, "vector<"),
        Repeated(5000, "enum : "), Repeated(5000, "struct : "),
        "namespace a" + Repeated(5000, "::a"),
        "struct a {}; int " + Repeated(5000, "operator a::")}) {
    EXPECT_THAT(Errors(nested), ElementsAre("limit-nesting")) << nested.substr(0, 24);
  }
  EXPECT_THAT(Errors("int f(int x) { return x" + Repeated(100'000, " + x") + "; }"), IsEmpty());
  EXPECT_THAT(Errors("void f(int x) { " + Repeated(2000, "if (x) ++x; else ") + "; }"), IsEmpty());
  EXPECT_THAT(Errors("int f(int x) { return " + Repeated(2000, "x ? 1 : ") + "0; }"), IsEmpty());
}

TEST(Limits, BoundWhatDoublesAtEachStep) {
  for (const std::string& source :
       {"template <class, class> struct P {}; template <class T> using A0 = T;" +
            Repeated(60, "template <class T> using A$1 = P<A$0<T>, A$0<T> >;") +
            "static A60<int> a;",
        "template <class T> struct A0 {};" +
            Repeated(60, "template <class T, class = A$0<T>, class = A$0<T> > struct A$1 {};") +
            "static A60<int> a;",
        "int f0();" + Repeated(60, "int f$1(int a = f$0() + f$0());"),
        "struct A0 { int v; };" + Repeated(60, "struct B$1 : A$0 {}; struct A$1 : A$0, B$1 {};") +
            "struct Z {}; void f(Z z); void g(A60 a) { f(a); }",
        "struct B { int a[60000]; }; void f(B b) {" + Repeated(1000, "b = (B)1;") + "}"}) {
    EXPECT_THAT(Errors(source), ElementsAre("limit-instructions")) << source.substr(0, 80);
  }
  EXPECT_THAT(Errors("struct A0 {};" + Repeated(60, "struct A$1 { A$0 a, b; };")),
              ElementsAre("limit-empty-parts"));
  EXPECT_THAT(Errors("struct E {}; static E e[1000000000];"), ElementsAre("limit-empty-parts"));
  EXPECT_THAT(Errors("static int a[1000000000]; int f(int i) { return a[i]; }"), IsEmpty());
  EXPECT_THAT(Errors("struct B { int a[1000000000]; }; static B b = (B)0;"), IsEmpty());
}

}  // namespace
}  // namespace shale::hlsl
