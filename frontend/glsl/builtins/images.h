// The functions on storage images and attachments (GLSL 4.60, 8.12 and 8.18).
#pragma once

#include "frontend/builtins/image.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/textures.h"
#include "middle/ast/ids.h"
#include "middle/ast/type.h"

namespace shale::glsl {

bool IsStorageImage(const ast::Type& type);
// Takes a storage image, its coordinate and, if it has them, a sample.
builtins::ImageAccess ReadTexelAddress(Call& call, ArgumentReader& arguments);
// Whether the memory qualifiers of an image or tensor allow the access. Reports if not.
bool CheckMemoryAccess(Call& call, ast::ExprId resource, bool reads, bool writes);

ast::ExprId ImageLoad(Call& call, Operands operands, TextureFeatures features);
ast::ExprId ImageStore(Call& call, Operands operands, TextureFeatures features);
ast::ExprId ImageSize(Call& call, Operands operands);
ast::ExprId SubpassLoad(Call& call, Operands operands);
ast::ExprId FragmentFetch(Call& call, Operands operands, spv::Op op);
ast::ExprId ColorAttachmentRead(Call& call, Operands operands);

// Each checks one sampler of GL_QCOM_image_processing, decorates its variable, and gives it back.
ast::ExprId Filtered(Call& call, Operands operands);
ast::ExprId Weights(Call& call, Operands operands);
ast::ExprId Matched(Call& call, Operands operands, bool in_window);

}  // namespace shale::glsl
