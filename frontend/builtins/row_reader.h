#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace shale::builtins {

// What the rows of a table share, as C++ text.
struct Records {
  std::map<std::string, std::string> classes;       // To the scalar kinds in each.
  std::map<std::string, std::string> opaque_types;  // To the opcode of each.
  std::vector<std::string> expansions;
  std::vector<std::string> patterns;
  std::vector<std::string> nodes;
};

struct Row {
  std::string overload;
  std::string error;  // Empty if the row is well formed.
};

// Reads the signature and the lowering of one row, and adds their parts to `records`.
Row ReadRow(Records& records, std::string text, size_t availability);

// The ScalarKind that a row spells as `word`, or null.
const char* KindNamed(const std::string& word);

// The index of `text` in `all`, which gains it if it is new.
size_t Intern(std::vector<std::string>& all, const std::string& text);

}  // namespace shale::builtins
