// How text files come from editors.
#pragma once

#include <string_view>

namespace shale {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // In UTF-8.

// Whether text is UTF-16 or UTF-32. Without a byte-order mark, their ASCII has a NUL in every other
// byte.
constexpr bool HasWideEncoding(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0)));
}

}  // namespace shale
