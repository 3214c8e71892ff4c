#pragma once

namespace shale::reflect {

// glslang's --reflect-* switches.
struct TableOptions {
  bool all_block_variables = false;  // The inactive members of active blocks too.
  bool basic_array_suffix = false;   // An array of scalars, vectors or matrices ends in "[0]".
  bool strict_array_suffix = false;  // An array of structs in a block shows its index.
  bool separate_buffers = false;     // Buffers are not listed among the uniforms.
  bool intermediate_io = false;   // Of the first and last stages, even if not vertex and fragment.
  bool unwrap_io_blocks = false;  // A row for each member.
};

}  // namespace shale::reflect
