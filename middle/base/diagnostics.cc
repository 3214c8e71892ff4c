#include "middle/base/diagnostics.h"

#include <algorithm>
#include <string>

namespace shale {
namespace {

constexpr Error<uint32_t> kTooManyErrors{"limit-errors", "stopping at the limit of {0} errors"};

void AppendShortened(std::string& text, std::string_view part) {
  text += part.substr(0, kMostQuotedBytes);
  if (part.size() > kMostQuotedBytes) text += "...";
}

void Append(std::string& text, const Names& names, const MessageArgument& argument) {
  switch (argument.kind) {
    case MessageArgument::Kind::kText:
      AppendShortened(text, argument.text);
      break;
    case MessageArgument::Kind::kNumber:
      text += std::to_string(argument.number);
      break;
    case MessageArgument::Kind::kSymbol:
      AppendShortened(text, names.Text(static_cast<Symbol>(argument.number)));
      break;
    case MessageArgument::Kind::kCharacter:
      text += static_cast<char>(argument.number);
      break;
  }
}

}  // namespace

std::string_view Diagnostics::Format(std::string_view format, View<MessageArgument> arguments) {
  std::string text;
  for (size_t i = 0; i < format.size(); ++i) {
    const bool braced = format[i] == '{' && i + 2 < format.size() && format[i + 2] == '}';
    if (braced && static_cast<size_t>(format[i + 1] - '0') < arguments.size()) {
      Append(text, names_, arguments[format[i + 1] - '0']);
      i += 2;
    } else {
      text += format[i];
    }
  }
  return arena_.Copy(text);
}

bool Diagnostics::IsSurplusWarning(std::string_view name) {
  if (warning_count_ < error_limit_) {
    ++warning_count_;
    return false;
  }
  if (std::ranges::find(late_warnings_, name) != late_warnings_.end()) return true;
  late_warnings_.push_back(name);
  return false;
}

void Diagnostics::Add(Severity severity, SourceLoc loc, const char* name, const char* format,
                      std::initializer_list<MessageArgument> arguments) {
  if (severity != Severity::kNote)
    drops_notes_ = severity == Severity::kWarning && IsSurplusWarning(name);
  if (stopped_ || drops_notes_) return;
  if (severity == Severity::kError && error_count_++ == error_limit_) {
    all_.push_back(
        {severity, loc, kTooManyErrors.name, Format(kTooManyErrors.format, {error_limit_})});
    stopped_ = true;
    return;
  }
  all_.push_back({severity, loc, name, Format(format, arguments)});
}

void Diagnostics::Truncate(size_t count) {
  if (stopped_) return;
  for (; all_.size() > count; all_.pop_back()) {
    if (all_.back().severity == Severity::kError) --error_count_;
    if (all_.back().severity != Severity::kWarning) continue;
    if (late_warnings_.empty()) {
      --warning_count_;
    } else {
      late_warnings_.pop_back();
    }
  }
}

}  // namespace shale
