#include "middle/passes/passes.h"

namespace shale::passes {

bool Run(ir::Module& module, const Options& /*options*/) {
  return !module.compilation().diagnostics.has_errors();
}

}  // namespace shale::passes
