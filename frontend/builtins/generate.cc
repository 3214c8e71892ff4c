// Turns the rows of built-in functions into one language's constant tables:
//
//   generate glsl|hlsl OUTPUT INPUT.def...
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>

#include "frontend/builtins/table_writer.h"

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  shale::builtins::TableWriter writer(std::string_view(argv[1]) == "hlsl");
  for (int i = 3; i < argc; ++i) {
    std::ifstream input(argv[i]);
    int number = 1;
    for (std::string line; std::getline(input, line); ++number) {
      // A row goes on in the lines that are indented.
      const int first = number;
      for (std::string more; input.peek() == ' ' && std::getline(input, more); ++number)
        line += more;
      if (const std::string error = writer.AddLine(line); !error.empty()) {
        std::fprintf(stderr, "%s:%d: error: %s\n", argv[i], first, error.c_str());
        return 1;
      }
    }
  }
  std::ofstream output(argv[2]);
  output << writer.Finish();
  return output.flush() ? 0 : 1;
}
