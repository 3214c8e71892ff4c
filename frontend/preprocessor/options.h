#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shale::pp {

struct IncludeRequest {
  std::string_view name;      // As written, but with each backslash turned into a slash.
  bool angled = false;        // <name>, not "name".
  std::string_view includer;  // The name of the file that holds the directive.
  uint32_t depth = 1;
};

struct IncludeResult {
  // Tells files apart, for `#pragma once`, and is shown in messages. Empty on failure.
  std::string_view name;
  std::string_view text;  // On failure, the reason, if there is more to say than "not found".
};

// The preprocessor's only way to files.
class Includer {
 public:
  virtual ~Includer() = default;

  // The result is copied, so it need only last until the next call.
  virtual IncludeResult Include(const IncludeRequest& request) = 0;
};

struct MacroOption {
  std::string name;                  // With its parameters, if it has any: "MAX(a,b)".
  std::optional<std::string> value;  // None to undefine it.
};

struct Options {
  std::vector<MacroOption> macros;  // Applied in order.
  std::string preamble;             // Read after #version and `macros`, before all else.
  Includer* includer = nullptr;     // Without one, every #include fails.
  // Whether GLSL must enable an extension to use #include, or a file name in #line.
  bool include_needs_extension = true;
  bool relaxed_errors = false;  // Some errors that have a clear meaning become warnings.
};

}  // namespace shale::pp
