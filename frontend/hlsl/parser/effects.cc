#include "frontend/hlsl/parser/effects.h"

#include <string_view>

#include "frontend/hlsl/parser/lookup.h"
#include "middle/base/name_table.h"

namespace shale::hlsl {
namespace {

constexpr Warning<> kEffectSyntax{"effects-syntax", "the effects framework's syntax is ignored"};

struct EffectWord {
  std::string_view name;
  bool is_subobject = false;
};

constexpr EffectWord kWords[] = {
    {"BlendState"},
    {"ComputeShader"},
    {"DepthStencilState"},
    {"DepthStencilView"},
    {"DomainShader"},
    {"GeometryShader"},
    {"GlobalRootSignature", true},
    {"HullShader"},
    {"LocalRootSignature", true},
    {"PixelShader"},
    {"ProceduralPrimitiveHitGroup", true},
    {"RasterizerState"},
    {"RaytracingPipelineConfig", true},
    {"RaytracingPipelineConfig1", true},
    {"RaytracingShaderConfig", true},
    {"RenderTargetView"},
    {"StateObjectConfig", true},
    {"SubobjectToExportsAssociation", true},
    {"Technique"},
    {"TriangleHitGroup", true},
    {"VertexShader"},
    {"fxgroup"},
    {"pixelshader"},
    {"technique"},
    {"technique10"},
    {"technique11"},
    {"texture"},
    {"vertexshader"},
};
constexpr NameTable kWordTable(kWords);

}  // namespace

bool SkipEffectDeclaration(Parser& p) {
  if (!p.tokens.AtName()) return false;
  const Symbol name = p.tokens.current().symbol();
  const EffectWord* word = kWordTable.Find(p.compilation.names, name);
  if (word == nullptr || LookupType(p, name)) return false;
  if (!word->is_subobject) p.Report(p.tokens.loc(), kEffectSyntax);
  bool in_annotations = false;
  while (!p.tokens.At(TokenKind::kLeftBrace) && !p.tokens.At(TokenKind::kEnd)) {
    const TokenKind taken = p.tokens.Take().kind;
    if (taken == TokenKind::kLess || taken == TokenKind::kGreater) {
      in_annotations = taken == TokenKind::kLess;
    }
    if (taken == TokenKind::kSemicolon && !in_annotations) return true;
  }
  if (p.tokens.At(TokenKind::kEnd)) p.tokens.Expected("';'");
  p.tokens.SkipBracketed();
  return true;
}

void SkipStateBlock(Parser& p) {
  const bool is_assigned = p.tokens.At(TokenKind::kEqual) &&
                           p.tokens.Peek().is(TokenKind::kIdentifier) &&
                           p.tokens.Peek(2).is(TokenKind::kLeftBrace) &&
                           p.Text(p.tokens.Peek().symbol()) == "sampler_state";
  if (is_assigned) {
    p.tokens.Take();
    p.tokens.Take();
  }
  if (!p.tokens.At(TokenKind::kLeftBrace)) return;
  p.Report(p.tokens.loc(), kEffectSyntax);
  p.tokens.SkipBracketed();
}

}  // namespace shale::hlsl
