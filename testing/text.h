// Makes the text of large shaders, and searches that of modules.
#pragma once

#include <string>
#include <string_view>

namespace shale::test {

// `count` copies of `pattern`, in which $0 counts from 0 and $1 from 1.
std::string Repeated(int count, std::string_view pattern);

// `inside` within `depth` pairs of `open` and `close`.
std::string Nested(int depth, std::string_view open, std::string_view inside,
                   std::string_view close);

// How often `word` occurs in `text`.
int Count(std::string_view text, std::string_view word);

}  // namespace shale::test
