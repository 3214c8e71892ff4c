#include <string_view>

#include "absl/strings/str_cat.h"
#include "frontend/hlsl/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace shale::hlsl {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Templates, DeduceArguments) {
  EXPECT_THAT(Faults(R"(
    template <class T> struct Box { T value; };
    template <class T> using Three = vector<T, 3>;
    template <class T> T id(T);
    template <class T, int N> matrix<T, N, N> outer(vector<T, N>);
    template <class T, uint N> vector<T, N> gather(T items[N]);
    template <class T> T open(const Box<T> box);
    template <class T> T first(Three<T>);
    template <class R, class T = int> R make(T = 0);
    static uint3 v; static bool a[2]; static Box<Box<int>> b;
    TYPE(id(1.0), float); TYPE(id<uint>(1), uint); TYPE(outer(v), uint3x3); TYPE(gather(a), bool2);
    TYPE(open(open(b)), int); TYPE(first(v), uint); TYPE(make<half2>(), float2);
  )"),
              IsEmpty());
}

TEST(Templates, ChooseTheMostSpecific) {
  EXPECT_THAT(Faults(R"(
    template <class T> struct Rank { static const int value = 0; };
    template <class T, int N> struct Rank<vector<T, N> > { static const int value = N; };
    template <class T> struct Rank<vector<T, 2> > { static const int value = 20; };
    template <> struct Rank<int2> { static const int value = 200; };
    static_assert(Rank<int>::value == 0 && Rank<int3>::value == 3);
    static_assert(Rank<float2>::value == 20 && Rank<int2>::value == 200);
    template <class T> int1 f(T); template <class T> int2 f(vector<T, 2>); int3 f(int2);
    TYPE(f(1), int1); TYPE(f(float2(1, 2)), int2); TYPE(f(int2(1, 2)), int3);
  )"),
              IsEmpty());
}

TEST(Templates, DropOverloadsThatCannotBeSubstituted) {
  EXPECT_THAT(Faults(R"(
    template <bool B, class T> struct If {};
    template <class T> struct If<true, T> { using type = T; };
    template <class T> typename If<sizeof(T) == 4, int1>::type f(T);
    template <class T> typename If<sizeof(T) == 8, int2>::type f(T);
    TYPE(f(1), int1); TYPE(f(1.0l), int2);
    template <class T, class = void> struct Wide { static const bool value = false; };
    template <class T> struct Wide<T, typename If<sizeof(T) == 8, void>::type> { static const bool value = true; };
    static_assert(Wide<double>::value && !Wide<float>::value);
  )"),
              IsEmpty());
}

TEST(Templates, TakeTemplatesAndQualifiers) {
  EXPECT_THAT(Faults(R"(
    template <class T> struct Bare { using type = T; };
    template <class T> struct Bare<const T> { using type = T; };
    template <template <class> class F, class T> struct Apply : F<T> {};
    SAME(Apply<Bare, const int>::type, int);
    template <template <class> class F, class T> F<vector<T, 2> > widen(F<T> value);
    static Bare<int> one; TYPE(widen(one), Bare<int2>);
  )"),
              IsEmpty());
}

TEST(Templates, AreDefinedOnlyWhenNeeded) {
  EXPECT_THAT(Faults(R"(
    template <class T> struct Broken { typename T::missing member; };
    template <class A, class B> struct First { using type = A; };
    SAME(First<int, Broken<int> >::type, int);
    template <int N> struct Count { Count<N + 1> next(); static const int value = N; };
    template <class T> T never() { return T::missing; }
    static Count<0> zero; TYPE(zero.next().next(), Count<2>); TYPE(never<int>(), int);
  )"),
              IsEmpty());
}

TEST(Templates, Recurse) {
  EXPECT_THAT(Faults(R"(
    template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
    template <> struct Factorial<0> { static const int value = 1; };
    template <int N> static const int kTwice = 2 * N;
    static_assert(Factorial<5>::value == kTwice<60>);
  )"),
              IsEmpty());
  EXPECT_THAT(Errors("template <int N> struct S { S<N + 1> s; }; static S<0> s;"),
              ElementsAre("limit-template-depth"));
}

TEST(Templates, CheckOnlyTheMethodsThatAreCalled) {
  constexpr std::string_view kBox = R"(
    template <class T> struct Box { T value; int x(); int y() { return value.y; } };
    template <class U> int Box<U>::x() { return value.x; }
    static Box<int> box;
  )";
  EXPECT_THAT(Errors(absl::StrCat(kBox, "int f() { return box.x(); }")), IsEmpty());
  EXPECT_THAT(Errors(absl::StrCat(kBox, "int f() { return box.y(); }")), testing::SizeIs(1));
}

}  // namespace
}  // namespace shale::hlsl
