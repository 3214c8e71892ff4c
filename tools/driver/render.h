// Reports as text for people and as SARIF for tools.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/driver/report.h"

namespace shale::driver {

struct RenderOptions {
  bool color = false;
  bool excerpts = true;  // The source line and a caret under each message.
};

// `file:line:column: error: text [name]`, with the trail of includes before and the notes after.
std::string RenderText(std::span<const Report> reports, RenderOptions options = {});

// A SARIF 2.1.0 log of one run.
std::string RenderSarif(std::span<const Report> reports);

// Spells out whatever a terminal would act on or cannot show: control characters but for the tab,
// marks that reorder text, and bytes that are not UTF-8. The result is valid UTF-8.
std::string Printable(std::string_view text);

}  // namespace shale::driver
