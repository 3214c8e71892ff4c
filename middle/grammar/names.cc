#include "middle/grammar/names.h"

#include <algorithm>
#include <span>

namespace shale::grammar {
namespace {

struct Name {
  uint32_t value;
  uint32_t offset : 24;  // In kNameText.
  uint32_t size : 8;
};

// Defines kNameText; kNames, where each group is in order of value with aliases last among equals;
// and the groups kOpNames, kExtendedSetNames and kKindNames.
#include "middle/grammar/names.inc"

std::span<const Name> Rows(Slice group) { return {kNames + group.begin, group.size}; }

std::string_view TextOf(const Name& name) { return {kNameText + name.offset, name.size}; }

std::string_view NameIn(Slice group, uint32_t value) {
  const std::span<const Name> rows = Rows(group);
  const auto row = std::ranges::lower_bound(rows, value, {}, &Name::value);
  return row != rows.end() && row->value == value ? TextOf(*row) : std::string_view();
}

template <typename T>
std::optional<T> ValueIn(Slice group, std::string_view name) {
  for (const Name& row : Rows(group)) {
    if (TextOf(row) == name) return static_cast<T>(row.value);
  }
  return std::nullopt;
}

template <typename T>
std::optional<T> FirstNamed(int count, std::string_view name) {
  for (int i = 0; i < count; ++i) {
    if (NameOf(static_cast<T>(i)) == name) return static_cast<T>(i);
  }
  return std::nullopt;
}

}  // namespace

std::string_view NameOf(spv::Op op) { return NameIn(kOpNames, static_cast<uint32_t>(op)); }

std::string_view NameOf(ExtendedSet set, uint32_t number) {
  return NameIn(kExtendedSetNames[static_cast<int>(set)], number);
}

std::string_view NameOf(OperandKind kind, uint32_t value) {
  return NameIn(kKindNames[static_cast<int>(kind)], value);
}

std::string_view NameOf(spv::Capability capability) {
  return NameOf(OperandKind::kCapability, static_cast<uint32_t>(capability));
}

std::optional<spv::Op> OpNamed(std::string_view name) {
  if (name.starts_with("Op")) name.remove_prefix(2);
  return ValueIn<spv::Op>(kOpNames, name);
}

std::optional<uint32_t> ExtendedInstructionNamed(ExtendedSet set, std::string_view name) {
  return ValueIn<uint32_t>(kExtendedSetNames[static_cast<int>(set)], name);
}

std::optional<uint32_t> EnumerantNamed(OperandKind kind, std::string_view name) {
  return ValueIn<uint32_t>(kKindNames[static_cast<int>(kind)], name);
}

std::optional<spv::Capability> CapabilityNamed(std::string_view name) {
  return ValueIn<spv::Capability>(kKindNames[static_cast<int>(OperandKind::kCapability)], name);
}

std::optional<Extension> ExtensionNamed(std::string_view name) {
  return FirstNamed<Extension>(kExtensionCount, name);
}

std::optional<ExtendedSet> ExtendedSetNamed(std::string_view name) {
  return FirstNamed<ExtendedSet>(kExtendedSetCount, name);
}

}  // namespace shale::grammar
