#pragma once

#include <cstdint>

namespace shale::ast {

enum class ConstantId : uint32_t { kNone };
enum class ExprId : uint32_t { kNone };  // kNone also stands for an expression that had an error.
enum class FunctionId : uint32_t { kNone };
enum class HintsId : uint32_t { kNone };
enum class InstructionId : uint32_t { kNone };
enum class StmtId : uint32_t { kNone };
enum class StructId : uint32_t { kNone };
enum class TypeId : uint32_t {
  kNone
};  // kNone is also the error type, which checks accept silently.
enum class VariableId : uint32_t { kNone };

}  // namespace shale::ast
