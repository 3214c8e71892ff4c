#include "frontend/sema/requirements.h"

#include <algorithm>
#include <string_view>

namespace shale::sema {
namespace {

template <typename T>
void AddOnce(Context& context, List<T>& list, T item) {
  context.SpendOnSearch(SourceLoc::kNone, list.size());
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

void AddCapability(Context& context, spv::Capability capability) {
  AddOnce(context, context.unit.capabilities, capability);
}

void AddSpirvExtension(Context& context, std::string_view name) {
  if (!name.empty()) AddOnce(context, context.unit.extensions, name);
}

}  // namespace shale::sema
