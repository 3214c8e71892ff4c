#include "middle/linker/feedback.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/layout/layout.h"
#include "middle/linker/interface.h"
#include "middle/linker/options.h"
#include "middle/linker/ranges.h"

namespace shale::linker {
namespace {

using ast::kUnset;

constexpr Error<Symbol, uint32_t> kOverlap{
    "xfb-overlap", "'{0}' is captured to bytes of buffer {1} that an earlier output has"};
constexpr Error<uint32_t, uint32_t, uint32_t> kStridesDiffer{
    "xfb-stride", "buffer {0} is given a stride of {1} here, and of {2} elsewhere"};
constexpr Error<uint32_t, uint32_t, uint64_t> kStrideTooSmall{
    "xfb-stride", "buffer {0} has a stride of {1}, but its outputs need {2} bytes"};
constexpr Error<uint32_t, uint32_t> kStrideMisaligned{
    "xfb-stride",
    "the stride of buffer {0} must be a multiple of {1}, the size of its widest scalar"};
constexpr Error<uint32_t, uint32_t> kStrideTooLarge{
    "xfb-stride",
    "the stride of buffer {0} is over gl_MaxTransformFeedbackInterleavedComponents, {1} "
    "components"};

// Each scalar is aligned to its size, and an aggregate is padded to that of its widest.
constexpr layout::Rules kCaptureRules{ast::Packing::kDirect3DStructured};

struct Capture {
  uint32_t buffer;
  uint32_t offset;
  layout::Layout layout;
  Symbol name;
  SourceLoc loc;
};

uint32_t BufferOf(const ast::Qualifiers& qualifiers, uint32_t otherwise = 0) {
  return qualifiers.xfb_buffer == kUnset ? otherwise : qualifiers.xfb_buffer;
}

// In the order of their buffers, and then of their declarations.
List<Capture> FindCaptures(const ast::Tree& tree, const ast::Unit& unit) {
  List<Capture> captures(tree.compilation.arena);
  const auto add = [&](const auto& declaration, uint32_t buffer) {
    if (declaration.qualifiers.xfb_offset == kUnset) return;
    layout::Layouts layouts(tree.types, tree.compilation.arena);
    captures.push_back({BufferOf(declaration.qualifiers, buffer), declaration.qualifiers.xfb_offset,
                        layouts.Of(declaration.type, kCaptureRules), declaration.name,
                        declaration.loc});
  };
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    if (variable.storage() != ast::Storage::kOutput) continue;
    const std::span<const ast::Member> members = BlockMembers(tree, variable);
    if (members.empty()) add(variable, 0);
    for (const ast::Member& member : members) add(member, BufferOf(variable.qualifiers));
  }
  std::ranges::stable_sort(captures, {}, &Capture::buffer);
  return captures;
}

// Calls `visit` with the captures of each buffer in turn.
template <typename Visit>
void ForEachBuffer(const List<Capture>& captures, Visit visit) {
  for (const Capture* first = captures.begin(); first != captures.end();) {
    const Capture* end = std::ranges::upper_bound(captures, first->buffer, {}, &Capture::buffer);
    visit(std::span(first, end));
    first = end;
  }
}

// Calls `visit` with each output that is captured to `buffer`, or gives its stride.
template <typename Visit>
void ForEachUser(ast::Tree& tree, const ast::Unit& unit, uint32_t buffer, Visit visit) {
  for (const ast::VariableId id : unit.globals) {
    ast::Variable& variable = tree[id];
    if (variable.storage() != ast::Storage::kOutput) continue;
    bool captured = variable.qualifiers.xfb_offset != kUnset;
    for (const ast::Member& member : BlockMembers(tree, variable))
      captured |= member.qualifiers.xfb_offset != kUnset;
    if ((captured || variable.qualifiers.xfb_stride != kUnset) &&
        BufferOf(variable.qualifiers) == buffer)
      visit(variable);
  }
}

void SettleStride(ast::Tree& tree, const ast::Unit& unit, std::span<const Capture> captures,
                  const Options& options) {
  Diagnostics& diagnostics = tree.compilation.diagnostics;
  const uint32_t buffer = captures.front().buffer;
  uint64_t needed = 0;
  uint32_t alignment = 1;
  for (const Capture& capture : captures) {
    needed = std::max(needed, uint64_t{capture.offset} + capture.layout.size);
    alignment = std::max(alignment, capture.layout.alignment);
  }
  needed = (needed + alignment - 1) / alignment * alignment;

  uint32_t stride = kUnset;
  ForEachUser(tree, unit, buffer, [&](const ast::Variable& variable) {
    const uint32_t declared = variable.qualifiers.xfb_stride;
    if (stride == kUnset) stride = declared;
    if (declared != kUnset && declared != stride)
      diagnostics.Report(variable.loc, kStridesDiffer, buffer, declared, stride);
  });
  const SourceLoc loc = captures.back().loc;
  const uint32_t most_components = options.max_transform_feedback_interleaved_components;
  if ((stride == kUnset ? needed : stride) > uint64_t{4} * most_components)
    return diagnostics.Report(loc, kStrideTooLarge, buffer, most_components);
  if (stride == kUnset) stride = static_cast<uint32_t>(needed);
  if (stride < needed) return diagnostics.Report(loc, kStrideTooSmall, buffer, stride, needed);
  if (stride % alignment != 0) return diagnostics.Report(loc, kStrideMisaligned, buffer, alignment);
  ForEachUser(tree, unit, buffer, [&](ast::Variable& variable) {
    variable.qualifiers.xfb_buffer = buffer;
    variable.qualifiers.xfb_stride = stride;
  });
}

}  // namespace

void CheckFeedbackOverlaps(const ast::Tree& tree, const ast::Unit& unit) {
  ForEachBuffer(FindCaptures(tree, unit), [&](std::span<const Capture> captures) {
    Ranges taken(tree.compilation.arena);
    for (const Capture& capture : captures) {
      if (taken.Overlaps(capture.offset, capture.layout.size)) {
        tree.compilation.diagnostics.Report(capture.loc, kOverlap, capture.name, capture.buffer);
      } else {
        taken.Add(capture.offset, capture.layout.size);
      }
    }
  });
}

void SettleFeedbackStrides(ast::Tree& tree, const ast::Unit& unit, const Options& options) {
  ForEachBuffer(FindCaptures(tree, unit), [&](std::span<const Capture> captures) {
    SettleStride(tree, unit, captures, options);
  });
}

}  // namespace shale::linker
