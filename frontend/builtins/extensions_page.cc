#include "frontend/builtins/extensions_page.h"

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "frontend/builtins/extension.h"

namespace shale::builtins {
namespace {

constexpr char kIntroduction[] = R"(# GLSL extensions

A shader turns an extension on with `#extension NAME : enable`. The table gives the first version that offers each one,
and from that version on its name is also a macro. Some of an extension's features need a later version, a certain stage
or a SPIR-V target; the error then says which. A directive also applies to the extensions in the last column.

This page is generated from `frontend/builtins/extensions.inc`:

    ./bazelw run //frontend/builtins:print_extensions > docs/extensions.md

| Extension | Desktop | ES | Also enables |
| --- | --- | --- | --- |
)";

std::string Code(Extension extension) {
  return absl::StrCat("`", std::string(NameOf(extension)), "`");
}

std::string Version(uint32_t version) { return version == 0 ? "" : absl::StrCat(version); }

}  // namespace

std::string ExtensionsPage() {
  std::string page = kIntroduction;
  for (Extension extension : AllExtensions()) {
    const std::string implied =
        absl::StrJoin(ImplicationsOf(extension), ", ",
                      [](std::string* out, Implication row) { *out += Code(row.implied); });
    absl::StrAppend(&page, "| ", Code(extension), " | ", Version(FirstVersion(extension, false)),
                    " | ", Version(FirstVersion(extension, true)), " | ", implied, " |\n");
  }
  return page;
}

}  // namespace shale::builtins
