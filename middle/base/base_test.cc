#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "middle/base/compilation.h"
#include "middle/base/name_table.h"
#include "middle/base/spelling.h"

namespace shale {
namespace {

TEST(Arena, KeepsEarlierMemoryWhenARequestOutgrowsAChunk) {
  Arena arena;
  const std::string_view kept = arena.Copy("kept");
  const std::span<uint64_t> large = arena.NewArray<uint64_t>(1 << 20);
  large.back() = 7;
  EXPECT_EQ(large.front(), 0u);
  EXPECT_EQ(arena.Join({kept, " whole"}), "kept whole");
}

TEST(List, CanAppendItsOwnElementWhileGrowing) {
  Arena arena;
  List<int> list(arena);
  list.push_back(5);
  for (int i = 0; i < 1000; ++i) list.push_back(list.back());
  EXPECT_EQ(std::vector<int>(list.begin(), list.end()), std::vector<int>(1001, 5));
}

TEST(SideTable, StartsAtZeroForAnyId) {
  Arena arena;
  SideTable<Symbol, int> table(arena);
  table[Symbol{500}] = 3;
  EXPECT_EQ(table.Get(Symbol{500}), 3);
  EXPECT_EQ(table.Get(Symbol{499}), 0);
  EXPECT_EQ(table.Get(Symbol{100000}), 0);
}

TEST(Names, GivesEachTextOneSymbol) {
  Arena arena;
  Names names(arena);
  const auto text = [](uint32_t i) { return std::string(i % 23, 'x') + std::to_string(i); };
  for (uint32_t i = 1; i <= 5000; ++i) {
    ASSERT_EQ(names.InternCopy(text(i)), Symbol{i});
    if (i % 700 == 0) names.ReserveMore(i);
  }
  for (uint32_t i = 1; i <= 5000; ++i) {
    ASSERT_EQ(names.Find(text(i)), Symbol{i});
    ASSERT_EQ(names.Text(Symbol{i}), text(i));
  }
  EXPECT_EQ(names.Find("absent"), Symbol::kNone);
}

struct Row {
  std::string_view name;
  int value;
};
constexpr Row kRows[] = {
    {"a", 1}, {"four", 2}, {"eight888", 3}, {"more_than_sixteen_bytes", 4}, {"a", 5}};
constexpr NameTable kTable(kRows);

TEST(NameTable, FindsWithRunTimeHashesWhatWasPlacedAtCompileTime) {
  Arena arena;
  Names names(arena);
  for (const Row& row : std::span(kRows).first(4))
    EXPECT_EQ(kTable.Find(names, names.Intern(row.name)), &row);
  EXPECT_EQ(kTable.Find("b"), nullptr);
}

TEST(Diagnostics, FormatsEachKindOfArgument) {
  constexpr Error<Symbol, int, char, std::string_view> kMessage{"sample",
                                                                "{3} '{0}' {1} {2} {} {9}"};
  Compilation compilation;
  compilation.diagnostics.Report(SourceLoc::kNone, kMessage, compilation.names.Intern("x"), -4, '}',
                                 "{0}");
  EXPECT_EQ(compilation.diagnostics.all().front().text, "{0} 'x' -4 } {} {9}");
}

TEST(Diagnostics, StopsAtTheErrorLimit) {
  constexpr Error<> kMessage{"sample", "wrong"};
  Compilation compilation({}, {.errors = 2});
  for (int i = 0; i < 10; ++i) compilation.diagnostics.Report(SourceLoc::kNone, kMessage);
  ASSERT_EQ(compilation.diagnostics.all().size(), 3u);
  EXPECT_EQ(compilation.diagnostics.all().back().name, "limit-errors");
  EXPECT_TRUE(compilation.diagnostics.stopped());
}

TEST(Diagnostics, KeepsOneWarningOfEachNamePastTheLimit) {
  constexpr Warning<> kCommon{"common", "odd"};
  constexpr Warning<> kRare{"rare", "odd"};
  constexpr Note<> kWhy{"why", "because"};
  Compilation compilation({}, {.errors = 2});
  for (int i = 0; i < 10; ++i) {
    compilation.diagnostics.Report(SourceLoc::kNone, kCommon);
    compilation.diagnostics.Report(SourceLoc::kNone, kWhy);
  }
  compilation.diagnostics.Report(SourceLoc::kNone, kRare);
  ASSERT_EQ(compilation.diagnostics.all().size(), 7u);
  EXPECT_EQ(compilation.diagnostics.all().back().name, "rare");
  EXPECT_FALSE(compilation.diagnostics.stopped());
}

TEST(NestingGuard, ReportsOnlyPastTheLimit) {
  Compilation compilation({}, {.nesting = 1});
  const NestingGuard outer(compilation, SourceLoc::kNone);
  EXPECT_FALSE(outer.too_deep());
  EXPECT_TRUE(NestingGuard(compilation, SourceLoc::kNone).too_deep());
  EXPECT_EQ(compilation.diagnostics.all().front().name, "limit-nesting");
}

TEST(Sources, CountsEveryKindOfLineEnd) {
  Compilation compilation;
  const SourceLoc start =
      compilation.sources[compilation.sources.AddFile("f", "a\nb\r\nc\r de")].start;
  const Position position = compilation.sources.Resolve(start + 9);
  EXPECT_EQ(position.line, 4u);
  EXPECT_EQ(position.column, 3u);
  EXPECT_EQ(position.line_text, " de");
}

TEST(Sources, TracesEachExpansionToItsOutermostUse) {
  Compilation compilation;
  Sources& sources = compilation.sources;
  const SourceLoc start = sources[sources.AddFile("f", "0123456789")].start;
  std::vector<SourceLoc> inner;
  for (uint32_t i = 0; i < 100; ++i) {
    const SourceLoc used_at = i % 10 == 0 ? start + i / 10 : inner.back();
    inner.push_back(sources.AddExpansion(Symbol{i}, start, 3, used_at) + i % 3);
  }
  for (uint32_t i = 0; i < 100; ++i) {
    EXPECT_EQ(sources.ExpansionAt(inner[i])->macro, Symbol{i});
    EXPECT_EQ(sources.OutsideMacros(inner[i]), start + i / 10);
  }
}

TEST(NearestName, SuggestsOnlyCloseNames) {
  NearestName swapped("nromal");
  NearestName unlike("depth");
  for (std::string_view candidate : {"position", "normals", "normal"}) {
    swapped.Consider(candidate);
    unlike.Consider(candidate);
  }
  EXPECT_EQ(swapped.best(), "normal");
  EXPECT_EQ(unlike.best(), "");
}

}  // namespace
}  // namespace shale
