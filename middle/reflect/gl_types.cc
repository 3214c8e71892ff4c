#include "middle/reflect/gl_types.h"

#include <cstdint>

#include "middle/ast/type.h"
#include "middle/base/scalar.h"

namespace shale::reflect {
namespace {

using ast::ImageDim;

// The values are those of the OpenGL registry.
constexpr uint32_t kAtomicCounter = 0x92db;

struct NumericRow {
  ScalarKind kind;
  uint16_t vectors[4];   // The scalar first.
  uint16_t matrices[9];  // 2x2, 2x3, and so on to 4x4.
};
constexpr NumericRow kNumericRows[] = {
    {ScalarKind::kBool, {0x8b56, 0x8b57, 0x8b58, 0x8b59}, {}},
    {ScalarKind::kInt8, {0x8fe0, 0x8fe1, 0x8fe2, 0x8fe3}, {}},
    {ScalarKind::kUint8, {0x8fec, 0x8fed, 0x8fee, 0x8fef}, {}},
    {ScalarKind::kInt16, {0x8fe4, 0x8fe5, 0x8fe6, 0x8fe7}, {}},
    {ScalarKind::kUint16, {0x8ff0, 0x8ff1, 0x8ff2, 0x8ff3}, {}},
    {ScalarKind::kInt, {0x1404, 0x8b53, 0x8b54, 0x8b55}, {}},
    {ScalarKind::kUint, {0x1405, 0x8dc6, 0x8dc7, 0x8dc8}, {}},
    {ScalarKind::kInt64, {0x140e, 0x8fe9, 0x8fea, 0x8feb}, {}},
    {ScalarKind::kUint64, {0x140f, 0x8ff5, 0x8ff6, 0x8ff7}, {}},
    {ScalarKind::kFloat16,
     {0x8ff8, 0x8ff9, 0x8ffa, 0x8ffb},
     {0x91c5, 0x91c8, 0x91c9, 0x91ca, 0x91c6, 0x91cb, 0x91cc, 0x91cd, 0x91c7}},
    {ScalarKind::kFloat,
     {0x1406, 0x8b50, 0x8b51, 0x8b52},
     {0x8b5a, 0x8b65, 0x8b66, 0x8b67, 0x8b5b, 0x8b68, 0x8b69, 0x8b6a, 0x8b5c}},
    {ScalarKind::kDouble,
     {0x140a, 0x8ffc, 0x8ffd, 0x8ffe},
     {0x8f46, 0x8f49, 0x8f4a, 0x8f4b, 0x8f47, 0x8f4c, 0x8f4d, 0x8f4e, 0x8f48}},
};

struct ImageRow {
  ImageDim dim;
  bool arrayed;
  bool multisampled;
  uint16_t samplers[3];  // Of floats, signed and unsigned integers.
  uint16_t images[3];
  uint16_t shadow_sampler;
};
constexpr ImageRow kImageRows[] = {
    {ImageDim::k1D, false, false, {0x8b5d, 0x8dc9, 0x8dd1}, {0x904c, 0x9057, 0x9062}, 0x8b61},
    {ImageDim::k1D, true, false, {0x8dc0, 0x8dce, 0x8dd6}, {0x9052, 0x905d, 0x9068}, 0x8dc3},
    {ImageDim::k2D, false, false, {0x8b5e, 0x8dca, 0x8dd2}, {0x904d, 0x9058, 0x9063}, 0x8b62},
    {ImageDim::k2D, true, false, {0x8dc1, 0x8dcf, 0x8dd7}, {0x9053, 0x905e, 0x9069}, 0x8dc4},
    {ImageDim::k2D, false, true, {0x9108, 0x9109, 0x910a}, {0x9055, 0x9060, 0x906b}, 0},
    {ImageDim::k2D, true, true, {0x910b, 0x910c, 0x910d}, {0x9056, 0x9061, 0x906c}, 0},
    {ImageDim::k3D, false, false, {0x8b5f, 0x8dcb, 0x8dd3}, {0x904e, 0x9059, 0x9064}, 0},
    {ImageDim::kCube, false, false, {0x8b60, 0x8dcc, 0x8dd4}, {0x9050, 0x905b, 0x9066}, 0x8dc5},
    {ImageDim::kCube, true, false, {0x900c, 0x900e, 0x900f}, {0x9054, 0x905f, 0x906a}, 0x900d},
    {ImageDim::kRect, false, false, {0x8b63, 0x8dcd, 0x8dd5}, {0x904f, 0x905a, 0x9065}, 0x8b64},
    {ImageDim::kBuffer, false, false, {0x8dc2, 0x8dd0, 0x8dd8}, {0x9051, 0x905c, 0x9067}, 0},
};

uint32_t OfNumeric(const ast::Type& type) {
  for (const NumericRow& row : kNumericRows) {
    if (row.kind != InfoOf(type.scalar).stored) continue;
    if (type.columns > 1 && type.count > 1)
      return row.matrices[3 * (type.columns - 2) + type.count - 2];
    return type.components() <= 4 ? row.vectors[type.components() - 1] : 0;
  }
  return 0;
}

uint32_t OfImage(const ast::Type& type) {
  const ast::ImageShape shape = type.image();
  const int column = IsFloat(type.scalar) ? 0 : IsSigned(type.scalar) ? 1 : 2;
  for (const ImageRow& row : kImageRows) {
    if (row.dim != shape.dim || row.arrayed != shape.arrayed ||
        row.multisampled != shape.multisampled)
      continue;
    if (shape.storage) return row.images[column];
    return shape.depth ? row.shadow_sampler : row.samplers[column];
  }
  return 0;
}

}  // namespace

uint32_t GlTypeOf(const ast::Type& type) {
  if (type.is_numeric()) return OfNumeric(type);
  if (type.kind == ast::TypeKind::kImage || type.kind == ast::TypeKind::kSampledImage)
    return OfImage(type);
  return type.kind == ast::TypeKind::kAtomicCounter ? kAtomicCounter : 0;
}

}  // namespace shale::reflect
