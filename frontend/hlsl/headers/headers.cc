#include "frontend/hlsl/headers/headers.h"

#include <string_view>

namespace shale::hlsl {
namespace {

struct Header {
  std::string_view name;
  std::string_view text;
};

constexpr Header kHeaders[] = {
#include "frontend/hlsl/headers/texts.inc"
};

}  // namespace

std::string_view StandardHeader(std::string_view name) {
  for (const Header& header : kHeaders) {
    if (header.name == name) return header.text;
  }
  return {};
}

}  // namespace shale::hlsl
