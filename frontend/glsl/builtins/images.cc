#include "frontend/glsl/builtins/images.h"

#include <algorithm>
#include <cstddef>

#include "frontend/builtins/call.h"
#include "frontend/builtins/image.h"
#include "frontend/glsl/builtins/call.h"
#include "middle/ast/queries.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ImageDim;
using builtins::ImageAccess;
using builtins::ImageAction;
using enum TextureFeature;

bool IsImageOf(const ast::Type& type, ImageDim dim) {
  return type.kind == ast::TypeKind::kImage && type.image().dim == dim;
}

bool Takes(TextureFeatures features, const ast::Type& image) {
  if (!IsStorageImage(image)) return false;
  const ast::ImageShape shape = image.image();
  if (features.Has(kSparse) && builtins::SpatialComponents(shape) == 1) return false;
  return !features.Has(kLod) || (!shape.multisampled && shape.dim <= ImageDim::kCube);
}

ExprId SubpassOrigin(Call& call) { return call.b.Zero(ast::VectorType(ScalarKind::kInt, 2)); }

bool IsFloatSampler(const ast::Type& type) {
  return type.kind == ast::TypeKind::kSampledImage && type.scalar == ScalarKind::kFloat &&
         !type.image().depth && !type.image().multisampled;
}

// Decorates the variable that holds the image (part 0) or the sampler (part 1) of `combined`.
void DecoratePart(Call& call, ExprId combined, size_t part, spv::Decoration decoration) {
  const ast::Expr& expr = call.tree[combined];
  const ast::VariableId id =
      ast::TraceAccess(call.tree,
                       expr.kind == ast::ExprKind::kInstruction ? expr.operands[part] : combined)
          .variable;
  if (id == ast::VariableId::kNone || call.tree[id].storage() != ast::Storage::kUniform) return;
  auto& decorations = call.tree[id].qualifiers.decorations;
  if (std::ranges::count(decorations, decoration, &ast::Decoration::kind) == 0)
    call.tree.Decorate(decorations, decoration);
}

}  // namespace

bool IsStorageImage(const ast::Type& type) {
  return type.kind == ast::TypeKind::kImage && type.image().storage &&
         type.image().dim <= ImageDim::kBuffer;
}

ImageAccess ReadTexelAddress(Call& call, ArgumentReader& arguments) {
  ImageAccess access{.action = ImageAction::kRead, .name = call.name, .image = arguments.TakeAny()};
  const ast::ImageShape shape = call.tree.TypeOf(access.image).image();
  access.coordinate = arguments.Take(
      ast::ScalarOrVectorType(ScalarKind::kInt, builtins::CoordinateComponents(shape)));
  if (shape.multisampled) access.sample = arguments.Take(ast::kIntType);
  return access;
}

// GLSL 4.60, 4.10.
bool CheckMemoryAccess(Call& call, ExprId resource, bool reads, bool writes) {
  const ast::QualifierSet qualifiers = ast::TraceAccess(call.tree, resource).qualifiers;
  if (reads && qualifiers.Has(ast::Qualifier::kWriteOnly)) {
    call.Reject("the first argument", "readable, but it is 'writeonly'");
    return false;
  }
  if (writes && qualifiers.Has(ast::Qualifier::kReadOnly)) {
    call.Reject("the first argument", "writable, but it is 'readonly'");
    return false;
  }
  return true;
}

ExprId ImageLoad(Call& call, Operands operands, TextureFeatures features) {
  const ast::Type image = call.tree.TypeOf(operands[0]);
  if (!Takes(features, image)) return call.NoOverload();
  const ast::TypeId texel = ast::VectorType(image.scalar, 4);
  ArgumentReader arguments(call, operands);
  ImageAccess access = ReadTexelAddress(call, arguments);
  access.sparse = features.Has(kSparse);
  if (features.Has(kLod)) access.lod = arguments.Take(ast::kIntType);
  const ExprId output = access.sparse ? arguments.TakeOutput(texel) : ExprId::kNone;
  if (!arguments.Finish() || !CheckMemoryAccess(call, access.image, true, false))
    return ExprId::kNone;
  const ExprId result = builtins::Access(call.b, access, texel);
  return access.sparse ? builtins::SplitPair(call.b, result, 1, output) : result;
}

ExprId ImageStore(Call& call, Operands operands, TextureFeatures features) {
  const ast::Type image = call.tree.TypeOf(operands[0]);
  if (!Takes(features, image)) return call.NoOverload();
  ArgumentReader arguments(call, builtins::Sequenced(call.b, operands));
  ImageAccess access = ReadTexelAddress(call, arguments);
  access.action = ImageAction::kWrite;
  if (features.Has(kLod)) access.lod = arguments.Take(ast::kIntType);
  access.texel = arguments.Take(ast::VectorType(image.scalar, 4));
  if (!arguments.Finish() || !CheckMemoryAccess(call, access.image, false, true))
    return ExprId::kNone;
  return builtins::Access(call.b, access, ast::kVoidType);
}

ExprId ImageSize(Call& call, Operands operands) {
  if (!IsStorageImage(call.tree.TypeOf(operands[0]))) return call.NoOverload();
  return builtins::QuerySize(call.b, operands[0], ExprId::kNone, ScalarKind::kInt, call.name);
}

ExprId SubpassLoad(Call& call, Operands operands) {
  const ast::Type input = call.tree.TypeOf(operands[0]);
  if (!IsImageOf(input, ImageDim::kSubpass)) return call.NoOverload();
  ArgumentReader arguments(call, operands);
  ImageAccess access{.action = ImageAction::kRead,
                     .name = call.name,
                     .image = arguments.TakeAny(),
                     .coordinate = SubpassOrigin(call)};
  if (input.image().multisampled) access.sample = arguments.Take(ast::kIntType);
  return arguments.Finish() ? builtins::Access(call.b, access, ast::VectorType(input.scalar, 4))
                            : ExprId::kNone;
}

ExprId FragmentFetch(Call& call, Operands operands, spv::Op op) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  const bool is_subpass = IsImageOf(type, ImageDim::kSubpass);
  if ((!is_subpass && type.kind != ast::TypeKind::kSampledImage) || !type.image().multisampled)
    return call.NoOverload();
  ArgumentReader arguments(call, operands);
  const ExprId image = builtins::ImageOf(call.b, arguments.TakeAny());
  const ExprId coordinate =
      is_subpass ? SubpassOrigin(call)
                 : arguments.Take(ast::VectorType(ScalarKind::kInt,
                                                  builtins::CoordinateComponents(type.image())));
  if (op == spv::Op::OpFragmentMaskFetchAMD)
    return arguments.Finish() ? call.Op(op, ast::kUintType, {image, coordinate}) : ExprId::kNone;
  const ExprId fragment = arguments.Take(ast::kUintType);
  return arguments.Finish()
             ? call.Op(op, ast::VectorType(type.scalar, 4), {image, coordinate, fragment})
             : ExprId::kNone;
}

ExprId ColorAttachmentRead(Call& call, Operands operands) {
  const ast::Type attachment = call.tree.TypeOf(operands[0]);
  if (!IsImageOf(attachment, ImageDim::kTile)) return call.NoOverload();
  ArgumentReader arguments(call, operands);
  const ExprId taken[] = {arguments.TakeAny(), arguments.TakeOptional(ast::kIntType)};
  if (!arguments.Finish()) return ExprId::kNone;
  return call.Op(spv::Op::OpColorAttachmentReadEXT, ast::VectorType(attachment.scalar, 4),
                 Operands(taken, operands.size()));
}

ExprId Filtered(Call& call, Operands operands) {
  const ast::Type& type = call.tree.TypeOf(operands[0]);
  return IsFloatSampler(type) && type.image().dim == ImageDim::k2D && !type.image().arrayed
             ? operands[0]
             : call.NoOverload();
}

ExprId Weights(Call& call, Operands operands) {
  const ast::Type& type = call.tree.TypeOf(operands[0]);
  if (!IsFloatSampler(type) || type.image().dim > ImageDim::k2D || !type.image().arrayed)
    return call.NoOverload();
  DecoratePart(call, operands[0], 0, spv::Decoration::WeightTextureQCOM);
  return operands[0];
}

ExprId Matched(Call& call, Operands operands, bool in_window) {
  if (Filtered(call, operands) == ExprId::kNone) return ExprId::kNone;
  DecoratePart(call, operands[0], 0, spv::Decoration::BlockMatchTextureQCOM);
  if (in_window) DecoratePart(call, operands[0], 1, spv::Decoration::BlockMatchSamplerQCOM);
  return operands[0];
}

}  // namespace shale::glsl
