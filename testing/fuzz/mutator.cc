#include "testing/fuzz/mutator.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tools/driver/options.h"

namespace shale::fuzz {
namespace {

using Tokens = std::vector<std::string>;

// Each is a list of words that can often stand in for each other.
struct Vocabulary {
  std::string_view types;
  std::string_view qualifiers;
};

constexpr Vocabulary kGlsl = {
    "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 uvec2 uvec4 bvec2 bvec3 dvec2 mat2 "
    "mat3 mat4 mat2x3 dmat2 float16_t int64_t uint8_t int16_t sampler2D image2D texture2D sampler "
    "samplerCube atomic_uint",
    "const in out inout uniform buffer shared flat patch centroid invariant precise highp mediump "
    "readonly writeonly coherent volatile nonuniformEXT"};
constexpr Vocabulary kHlsl = {
    "void bool int uint float double half float1 float2 float3 float4 int2 uint3 uint4 bool2 bool3 "
    "float1x1 float1x3 float3x1 float2x2 float4x4 int2x2 bool2x2 min16float uint64_t double2 "
    "Texture2D SamplerState RWTexture2D<float> ByteAddressBuffer RWStructuredBuffer<uint>",
    "const in out inout uniform static groupshared row_major column_major nointerpolation precise "
    "centroid sample globallycoherent unorm inline"};
constexpr std::string_view kNumbers = "0 1 2 3 4 7 16 33 1u 0.0 1.0 65536 2147483647 0xffffffffu";
constexpr std::string_view kOperators = "+ - * / % << >> & | ^ < == != && || = += *= <<= ,";
constexpr std::string_view kSuffixes = "[] [0] [1] [3] [65536] .x .xy .xx .length() ++";

bool IsWordy(char c) { return absl::ascii_isalnum(c) || c == '_'; }
bool IsOperator(char c) {
  return std::string_view("+-*/%<>&|^!=:").find(c) != std::string_view::npos;
}

// A directive or a line comment is one token, with its line break.
size_t TokenSize(std::string_view text) {
  const auto run_of = [&](auto belongs) -> size_t {
    return std::ranges::find_if_not(text, belongs) - text.begin();
  };
  const auto through = [&](char last) { return std::min(text.find(last, 1), text.size() - 1) + 1; };
  if (text[0] == '#' || text.starts_with("//")) return through('\n');
  if (text[0] == '"') return through('"');
  if (absl::ascii_isdigit(text[0])) return run_of([](char c) { return IsWordy(c) || c == '.'; });
  return std::max<size_t>(1, run_of(IsWordy(text[0]) ? IsWordy : IsOperator));
}

// Each token keeps the white space before it, so the text changes only where a token does.
Tokens Split(std::string_view text) {
  Tokens tokens;
  for (std::string_view rest; !(rest = absl::StripLeadingAsciiWhitespace(text)).empty();) {
    const size_t size = text.size() - rest.size() + TokenSize(rest);
    tokens.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return tokens;
}

std::string_view Bare(const std::string& token) { return absl::StripLeadingAsciiWhitespace(token); }

bool IsAmong(std::string_view word, std::string_view words) {
  const auto list = absl::StrSplit(words, ' ');
  return std::find(list.begin(), list.end(), word) != list.end();
}

class Mutator {
 public:
  Mutator(Tokens& tokens, const Tokens& donor, const Vocabulary& vocabulary, uint32_t seed)
      : tokens_(tokens), donor_(donor), vocabulary_(vocabulary), random_(seed) {}

  void Run() {
    constexpr void (Mutator::* kChanges[])() = {
        &Mutator::DropStatement, &Mutator::DropManyStatements,
        &Mutator::CopyStatement, &Mutator::DropTokens,
        &Mutator::Qualify,       &Mutator::Extend,
        &Mutator::Wrap,          &Mutator::Retype,
        &Mutator::Substitute,    &Mutator::Substitute,
        &Mutator::Substitute};
    do {
      (this->*kChanges[Below(std::size(kChanges))])();
    } while (!tokens_.empty() && Below(3) == 0);
  }

 private:
  size_t Below(size_t bound) { return random_() % bound; }

  std::string OneOf(std::string_view words) {
    const Tokens list = absl::StrSplit(words, ' ');
    return " " + list[Below(list.size())];
  }

  // The index of a random token: if one is soon found, of one that is `wanted`.
  size_t Find(const Tokens& tokens, auto wanted) {
    size_t index = Below(tokens.size());
    for (int tries = 0; tries < 20 && !wanted(Bare(tokens[index])); ++tries)
      index = Below(tokens.size());
    return index;
  }
  std::string& AWord() {
    return tokens_[Find(tokens_, [](std::string_view token) { return IsWordy(token[0]); })];
  }
  std::string& AType() {
    return tokens_[Find(tokens_,
                        [&](std::string_view token) { return IsAmong(token, vocabulary_.types); })];
  }
  const Tokens& ASource() { return Below(2) == 0 ? tokens_ : donor_; }

  // Up to `count` statements in a row, within one pair of braces.
  std::span<const std::string> Statements(const Tokens& tokens, size_t count) {
    const auto ends_statement = [](const std::string& token) {
      return IsAmong(token.substr(token.size() - 1), "; { } \n");
    };
    auto begin = tokens.begin() + static_cast<ptrdiff_t>(Below(tokens.size()));
    while (begin != tokens.begin() && !ends_statement(begin[-1])) --begin;
    auto end = begin;
    for (int depth = 0; end != tokens.end() && count != 0; ++end) {
      if (end->ends_with('{')) ++depth;
      if (end->ends_with('}') && --depth < 0) break;
      if (depth == 0 && ends_statement(*end)) --count;
    }
    return {begin, end};
  }

  Tokens::iterator PositionOf(std::span<const std::string> part) {
    return tokens_.begin() + (part.data() - tokens_.data());
  }
  void Drop(std::span<const std::string> part) {
    tokens_.erase(PositionOf(part), PositionOf(part) + std::ssize(part));
  }

  void DropStatement() { Drop(Statements(tokens_, 1)); }
  // What is left must then declare its own capabilities, which others may have done for it.
  void DropManyStatements() { Drop(Statements(tokens_, Below(100))); }
  void DropTokens() {
    const std::span<const std::string> rest = std::span(tokens_).subspan(Below(tokens_.size()));
    Drop(rest.first(std::min(rest.size(), 1 + Below(3))));
  }
  void CopyStatement() {
    const std::span<const std::string> statement = Statements(ASource(), 1);
    const Tokens copy(statement.begin(), statement.end());
    tokens_.insert(PositionOf(Statements(tokens_, 1)), copy.begin(), copy.end());
  }

  void Qualify() { AType().insert(0, OneOf(vocabulary_.qualifiers) + " "); }
  void Extend() { AWord() += OneOf(kSuffixes); }
  void Wrap() {
    std::string& word = AWord();
    const std::string forms[] = {absl::StrCat(" (", word, OneOf(kOperators), " ", word, ")"),
                                 absl::StrCat(OneOf(vocabulary_.types), "(", word, ")"),
                                 absl::StrCat(" (", OneOf(vocabulary_.types), ")", word),
                                 absl::StrCat(" (true ? ", word, " : ", word, ")"),
                                 OneOf("- ! ~") + word,
                                 OneOf(kNumbers)};
    word = forms[Below(std::size(forms))];
  }
  void Retype() {
    const std::string type(Bare(AType()));
    std::ranges::replace_if(
        tokens_, [&](const std::string& token) { return Bare(token) == type; },
        OneOf(vocabulary_.types));
  }
  // Names that start alike, such as those of built-ins, tend to be used alike.
  void Substitute() {
    std::string& token = Below(4) == 0 ? tokens_[Below(tokens_.size())] : AWord();
    const std::string old(Bare(token));
    for (const std::string_view words : {vocabulary_.types, vocabulary_.qualifiers, kOperators}) {
      if (IsAmong(old, words)) return void(token = OneOf(words));
    }
    if (absl::ascii_isdigit(old[0])) return void(token = OneOf(kNumbers));
    const Tokens& source = ASource();
    const std::string start = old.substr(0, Below(4));
    const size_t index = Find(source, [&](std::string_view other) {
      return IsWordy(other[0]) && other != old && other.starts_with(start);
    });
    token = " " + source[index];
  }

  Tokens& tokens_;
  const Tokens& donor_;
  const Vocabulary& vocabulary_;
  std::mt19937 random_;
};

}  // namespace

std::string Mutate(std::string_view text, std::string_view donor, driver::Language language,
                   uint32_t seed) {
  Tokens tokens = Split(text);
  const Tokens donated = Split(donor);
  std::string last_line;
  if (!tokens.empty() && Bare(tokens.back()).starts_with("//")) {
    last_line = tokens.back();
    tokens.pop_back();
  }
  if (!tokens.empty() && !donated.empty())
    Mutator(tokens, donated, language == driver::Language::kHlsl ? kHlsl : kGlsl, seed).Run();
  return absl::StrJoin(tokens, "") + last_line;
}

}  // namespace shale::fuzz
