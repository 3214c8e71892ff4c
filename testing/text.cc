#include "testing/text.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace shale::test {

std::string Repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) absl::SubstituteAndAppend(&text, pattern, i, i + 1);
  return text;
}

std::string Nested(int depth, std::string_view open, std::string_view inside,
                   std::string_view close) {
  return absl::StrCat(Repeated(depth, open), inside, Repeated(depth, close));
}

int Count(std::string_view text, std::string_view word) {
  int count = 0;
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    ++count;
  return count;
}

}  // namespace shale::test
