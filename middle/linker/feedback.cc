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
  ast::VariableId variable;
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
  layout::Layouts layouts(tree.types, tree.compilation.arena);
  const auto add = [&](ast::VariableId id, const auto& declaration) {
    if (declaration.qualifiers.xfb_offset == kUnset) return;
    captures.push_back({id, BufferOf(declaration.qualifiers, BufferOf(tree[id].qualifiers)),
                        declaration.qualifiers.xfb_offset,
                        layouts.Of(declaration.type, kCaptureRules), declaration.name,
                        declaration.loc});
  };
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    if (variable.storage() != ast::Storage::kOutput) continue;
    const std::span<const ast::Member> members = BlockMembers(tree, variable);
    if (members.empty()) add(id, variable);
    for (const ast::Member& member : members) add(id, member);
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

// One for each buffer that has one, in their order.
List<ast::FeedbackStride> DeclaredStrides(const ast::Tree& tree, const ast::Unit& unit) {
  List<ast::FeedbackStride> all(tree.compilation.arena);
  all.append(unit.feedback_strides.span());
  for (const ast::VariableId id : unit.globals) {
    const ast::Qualifiers& qualifiers = tree[id].qualifiers;
    if (qualifiers.xfb_stride != kUnset)
      all.push_back({BufferOf(qualifiers), qualifiers.xfb_stride, tree[id].loc});
  }
  std::ranges::stable_sort(all, {}, &ast::FeedbackStride::buffer);

  List<ast::FeedbackStride> strides(tree.compilation.arena);
  for (const ast::FeedbackStride& declared : all) {
    if (strides.empty() || strides.back().buffer != declared.buffer) {
      strides.push_back(declared);
    } else if (strides.back().stride != declared.stride) {
      tree.compilation.diagnostics.Report(declared.loc, kStridesDiffer, declared.buffer,
                                          declared.stride, strides.back().stride);
    }
  }
  return strides;
}

// `stride` is kUnset if none was declared.
uint32_t CheckedStride(Diagnostics& diagnostics, std::span<const Capture> captures, uint32_t stride,
                       const Options& options) {
  uint64_t needed = 0;
  uint32_t alignment = 1;
  for (const Capture& capture : captures) {
    needed = std::max(needed, uint64_t{capture.offset} + capture.layout.size);
    alignment = std::max(alignment, capture.layout.alignment);
  }
  needed = (needed + alignment - 1) / alignment * alignment;

  const Capture& last = captures.back();
  const uint32_t most_components = options.max_transform_feedback_interleaved_components;
  if ((stride == kUnset ? needed : stride) > uint64_t{4} * most_components) {
    diagnostics.Report(last.loc, kStrideTooLarge, last.buffer, most_components);
  } else if (stride == kUnset) {
    stride = static_cast<uint32_t>(needed);
  } else if (stride < needed) {
    diagnostics.Report(last.loc, kStrideTooSmall, last.buffer, stride, needed);
  } else if (stride % alignment != 0) {
    diagnostics.Report(last.loc, kStrideMisaligned, last.buffer, alignment);
  }
  return stride;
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
  const List<ast::FeedbackStride> strides = DeclaredStrides(tree, unit);
  ForEachBuffer(FindCaptures(tree, unit), [&](std::span<const Capture> captures) {
    const uint32_t buffer = captures.front().buffer;
    const ast::FeedbackStride* declared =
        std::ranges::find(strides, buffer, &ast::FeedbackStride::buffer);
    const uint32_t stride =
        CheckedStride(tree.compilation.diagnostics, captures,
                      declared == strides.end() ? kUnset : declared->stride, options);
    for (const Capture& capture : captures) {
      tree[capture.variable].qualifiers.xfb_buffer = buffer;
      tree[capture.variable].qualifiers.xfb_stride = stride;
    }
  });
}

}  // namespace shale::linker
