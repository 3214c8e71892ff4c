#include "frontend/sema/scopes.h"

#include <utility>

namespace shale::sema {

Scopes::Scopes(Arena& arena) : heads_(arena, 256), locals_(arena, 32), globals_(arena, 64) {
  locals_.push_back({});
  globals_.push_back({});
}

Entity Scopes::FindInCurrent(Symbol name) const {
  if (at_global()) return FindGlobal(name);
  const uint32_t local = heads_.Get(name).local;
  return locals_[local >= scope_start_ ? local : 0].entity;
}

void Scopes::Declare(Symbol name, Entity entity) {
  if (at_global()) {
    DeclareGlobal(name, entity);
    return;
  }
  locals_.push_back({entity, name, std::exchange(heads_[name].local, locals_.size())});
}

void Scopes::DeclareGlobal(Symbol name, Entity entity) {
  heads_[name].global = globals_.size();
  globals_.push_back(entity);
}

void Scopes::Close(uint32_t outer_start) {
  for (; locals_.size() > scope_start_; locals_.pop_back())
    heads_[locals_.back().name].local = locals_.back().shadowed;
  scope_start_ = outer_start;
}

void Scopes::Suggest(const Names& names, NearestName& nearest) const {
  for (uint32_t index = names.bound() - 1; index > 0; --index) {
    const Entity entity = Find(Symbol{index});
    if (entity && entity.kind != EntityKind::kPoisoned) nearest.Consider(names.Text(Symbol{index}));
  }
}

Scopes::Detour::Detour(Scopes& scopes)
    : scopes_(scopes),
      scope_start_(std::exchange(scopes.scope_start_, 0)),
      hidden_(std::exchange(scopes.hidden_, scopes.locals_.size() - 1)) {}

Scopes::Detour::~Detour() {
  scopes_.scope_start_ = scope_start_;
  scopes_.hidden_ = hidden_;
}

}  // namespace shale::sema
