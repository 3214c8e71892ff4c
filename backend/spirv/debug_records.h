// The strings, constants and records that debug information adds to a module.
#pragma once

#include <cstdint>
#include <string_view>

#include "backend/spirv/writer.h"
#include "middle/base/hash.h"
#include "middle/base/list.h"
#include "middle/base/source_loc.h"
#include "middle/base/sources.h"
#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"

namespace shale::spirv {

// A place in the source. `file` is an OpString, or with debug_info a DebugSource.
struct Site {
  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
};

// Each function returns the number of an id, and writes what is new. Make it after the module's own
// globals have been written.
class DebugRecords {
 public:
  using Opcode = NonSemanticShaderDebugInfo100Instructions;

  explicit DebugRecords(Writer& writer);

  uint32_t String(std::string_view text);
  uint32_t Name(Symbol name) { return String(writer_.module.compilation().names.Text(name)); }
  uint32_t Uint(uint32_t value);
  uint32_t True();
  uint32_t None();
  uint32_t void_type() const { return void_type_; }

  // Outside functions, and inside the current one.
  uint32_t Add(Opcode opcode, View<uint32_t> operands) {
    return AddTo(writer_.globals, opcode, operands);
  }
  void AddToBody(Opcode opcode, View<uint32_t> operands) {
    AddTo(writer_.functions, opcode, operands);
  }

  // What has no location is put at the start of the main file.
  Site SiteOf(SourceLoc loc);
  uint32_t CompilationUnit();

 private:
  enum class EntryId : uint32_t { kNone };
  struct Entry {
    std::string_view text;
    uint32_t value = 0;
    uint32_t number = 0;
  };

  // Returns the number recorded in `index` for `text` and `value`, which is 0 at first.
  uint32_t& Lookup(HashIndex<EntryId>& index, std::string_view text, uint32_t value);
  uint32_t TypeNumber(spv::Op op, View<uint32_t> operands);
  uint32_t AddTo(Section& section, Opcode opcode, View<uint32_t> operands);
  uint32_t NewString(std::string_view text);
  uint32_t File(std::string_view name, FileId file);
  uint32_t AddOpSource(uint32_t name, std::string_view text);
  uint32_t AddDebugSource(uint32_t name, std::string_view text);
  std::string_view MappedPath(std::string_view path) const;

  Writer& writer_;
  const Sources& sources_;
  StableStore<EntryId, Entry> entries_;
  HashIndex<EntryId> strings_;
  HashIndex<EntryId> constants_;
  HashIndex<EntryId> files_;
  uint32_t set_ = 0;
  uint32_t void_type_ = 0;
  uint32_t uint_type_ = 0;
  uint32_t true_ = 0;
  uint32_t none_ = 0;
  uint32_t main_file_ = 0;
  uint32_t unit_ = 0;
};

}  // namespace shale::spirv
