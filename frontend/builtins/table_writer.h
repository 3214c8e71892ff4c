#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/builtins/row_reader.h"

namespace shale::builtins {

// Reads the lines of .def files, and writes them as the records of table.h, in C++. Names of
// instructions, kinds and extensions are passed through, so the C++ compiler checks them.
class TableWriter {
 public:
  explicit TableWriter(bool hlsl) : hlsl_(hlsl) {}

  // Returns what is wrong with the line, or nothing.
  std::string AddLine(const std::string& line);
  std::string Finish() const;

 private:
  std::string AddRow(const std::string& row);

  bool hlsl_;
  std::string availability_ = "kEverywhere";  // Of the rows to come.
  std::vector<std::string> availabilities_;
  Records records_;
  std::map<std::string, std::vector<std::string>> overloads_;  // By name.
};

}  // namespace shale::builtins
