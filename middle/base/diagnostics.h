#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>

#include "middle/base/arena.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale {

// Of one name or text in a message. Each of many messages may quote the same.
inline constexpr size_t kMostQuotedBytes = 4096;

enum class Severity : uint8_t { kNote, kWarning, kError };

// A kind of diagnostic, declared as a constant beside the check that reports it:
//
//   constexpr Error<Symbol> kUndeclared{"undeclared", "'{0}' is not declared"};
//
// The name is stable, for tools to match. The text is one lower-case sentence.
template <Severity kSeverity, typename... Args>
struct Message {
  const char* name;
  const char* format;
};
template <typename... Args>
using Error = Message<Severity::kError, Args...>;
template <typename... Args>
using Warning = Message<Severity::kWarning, Args...>;
// A note belongs to the error or warning reported just before it.
template <typename... Args>
using Note = Message<Severity::kNote, Args...>;

// A value for a `{n}` in a message.
struct MessageArgument {
  enum class Kind : uint8_t { kText, kNumber, kSymbol, kCharacter };

  MessageArgument(std::string_view text) : kind(Kind::kText), text(text) {}
  MessageArgument(const char* text) : kind(Kind::kText), text(text) {}
  MessageArgument(Symbol symbol) : kind(Kind::kSymbol), number(Raw(symbol)) {}
  MessageArgument(char character)
      : kind(Kind::kCharacter), number(static_cast<uint8_t>(character)) {}
  MessageArgument(std::integral auto number)
      : kind(Kind::kNumber), number(static_cast<int64_t>(number)) {}

  Kind kind;
  std::string_view text;
  int64_t number = 0;
};

struct Diagnostic {
  Severity severity;
  SourceLoc loc;
  std::string_view name;
  std::string_view text;
};

// Collects what the stages report, in order. It prints nothing. After as many warnings as the limit
// allows errors, it keeps only one more of each name, which `-Werror=NAME` may still need.
class Diagnostics {
 public:
  Diagnostics(Arena& arena, const Names& names, uint32_t error_limit)
      : arena_(arena),
        names_(names),
        all_(arena),
        late_warnings_(arena),
        error_limit_(error_limit) {}

  template <Severity kSeverity, typename... Args>
  void Report(SourceLoc loc, Message<kSeverity, Args...> message,
              std::type_identity_t<Args>... args) {
    Add(kSeverity, loc, message.name, message.format, {MessageArgument(args)...});
  }
  // Reports an error after which nothing useful can be said, such as a limit being passed.
  template <typename... Args>
  void ReportFatal(SourceLoc loc, Error<Args...> message, std::type_identity_t<Args>... args) {
    Report(loc, message, args...);
    stopped_ = true;
  }
  [[gnu::cold]] void Add(Severity severity, SourceLoc loc, const char* name, const char* format,
                         std::initializer_list<MessageArgument> arguments);

  // Forgets all but the first `count` diagnostics, after an attempt that is allowed to fail.
  void Truncate(size_t count);

  std::span<const Diagnostic> all() const { return all_.span(); }
  uint32_t error_count() const { return error_count_; }
  bool has_errors() const { return error_count_ != 0; }
  // Whether the stages should wind up. Further reports are dropped.
  bool stopped() const { return stopped_; }

 private:
  std::string_view Format(std::string_view format, View<MessageArgument> arguments);
  bool IsSurplusWarning(std::string_view name);

  Arena& arena_;
  const Names& names_;
  List<Diagnostic> all_;
  List<std::string_view> late_warnings_;  // The names of those past the limit.
  uint32_t error_limit_;
  uint32_t error_count_ = 0;
  uint32_t warning_count_ = 0;
  bool drops_notes_ = false;
  bool stopped_ = false;
};

}  // namespace shale
