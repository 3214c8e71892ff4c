#include <cstdio>

#include "frontend/builtins/extensions_page.h"

int main() { return std::fputs(shale::builtins::ExtensionsPage().c_str(), stdout) < 0 ? 1 : 0; }
