#include "tools/cli/run.h"
#include "tools/commands/commands.h"

int main(int argc, char** argv) { return shale::cli::Main(argc, argv, shale::cli::ParseGlslang); }
