#include "testing/random_programs/code.h"

#include "absl/strings/str_cat.h"

namespace shale::random_programs {

Type Type::Number(Scalar scalar, int size) {
  constexpr const char* kNames[] = {"bool", "int", "uint", "float"};
  constexpr const char* kVectorNames[] = {"bvec", "ivec", "uvec", "vec"};
  const auto index = static_cast<size_t>(scalar);
  if (size == 1) return {Kind::kScalar, scalar, kNames[index]};
  return {Kind::kVector,
          scalar,
          {absl::StrCat(kVectorNames[index], size), absl::StrCat(kNames[index], size)},
          std::vector(size, Number(scalar))};
}

Type Type::Matrix(int columns, int rows) {
  const std::string shape = absl::StrCat(columns, "x", rows);
  return {Kind::kMatrix,
          Scalar::kFloat,
          {"mat" + shape, "float" + shape},
          std::vector(columns, Number(Scalar::kFloat, rows))};
}

int Type::ScalarCount() const {
  int count = parts.empty() ? 1 : 0;
  for (const Type& part : parts) count += part.ScalarCount();
  return count;
}

Text Type::Declare(const std::string& identifier) const {
  return name + " " + identifier +
         (kind == Kind::kArray ? absl::StrCat("[", parts.size(), "]") : "");
}

Value Place::Read(const Machine& machine, const std::vector<int>& offsets) const {
  Value value;
  for (int offset : offsets) value.push_back(machine.variables[variable][offset]);
  return value;
}

void Place::Write(Machine& machine, const std::vector<int>& offsets, const Value& value) const {
  for (size_t i = 0; i < offsets.size(); ++i) machine.variables[variable][offsets[i]] = value[i];
}

}  // namespace shale::random_programs
