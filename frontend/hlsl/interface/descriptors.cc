#include "frontend/hlsl/interface/descriptors.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/blocks.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/resources/image_formats.h"
#include "frontend/hlsl/resources/object_types.h"

namespace shale::hlsl {
namespace {

using ast::Qualifier;
using ast::TypeId;
using ast::VariableId;
using Kind = AttributeKind;
using Role = Descriptor::Role;

constexpr Error<std::string_view> kUnknownFormat{"image-format-unknown",
                                                 "'{0}' is not an image format"};
constexpr Error<std::string_view, TypeId> kFormatMismatch{
    "image-format-mismatch", "texels of the format '{0}' cannot be read as '{1}'"};
constexpr Error<Symbol> kTooManyDescriptors{"too-many-descriptors",
                                            "'{0}' has more elements than a binding can hold"};

bool IsSubpassInput(const ast::Type& type) {
  return type.kind == ast::TypeKind::kImage && type.image().dim == ast::ImageDim::kSubpass;
}

TypeId WithFormat(Context& context, SourceLoc loc, TypeId type, const Attribute* attribute) {
  const std::string_view name = TextOf(context, attribute);
  const ast::Type image = context.types[type];
  if (name.empty() || image.kind != ast::TypeKind::kImage || IsSubpassInput(image)) return type;
  const std::optional<spv::ImageFormat> format = FindImageFormat(name);
  if (!format) {
    context.Report(attribute->loc, kUnknownFormat, name);
    return type;
  }
  if (!FormatSuits(*format, image.scalar)) {
    // A sampled image needs no format, so it just goes without.
    if (image.image().storage) context.Tolerate(loc, kFormatMismatch, name, image.element);
    return type;
  }
  ast::ImageShape shape = image.image();
  shape.format = static_cast<uint8_t>(*format);
  return context.types.Image(image.element, shape);
}

// The type of one descriptor. Sets what the qualifiers must say about it.
TypeId DescriptorType(Context& context, ast::Variable& variable, TypeId type,
                      const Details& details) {
  ast::Types& types = context.types;
  ast::Qualifiers& qualifiers = variable.qualifiers;
  const ObjectKind kind = KindOf(types, type);
  if (kStructViews.Has(kind) || types[type].is_struct()) {
    const bool is_texture_buffer = kind == ObjectKind::kTextureBuffer;
    const TypeId contents = types.Unwrapped(type);
    qualifiers =
        BlockQualifiers(context, variable.loc, details,
                        is_texture_buffer ? BlockUse::kTextureBuffer : BlockUse::kConstants);
    Symbol name = variable.name;
    if (context.follows_dxc()) {
      const std::string_view prefix = qualifiers.storage == ast::Storage::kPushConstant
                                          ? "type.PushConstant."
                                      : is_texture_buffer ? "type.TextureBuffer."
                                                          : "type.ConstantBuffer.";
      name = context.compilation.names.Intern(
          context.arena.Join({prefix, context.tree.Text(types.StructOf(contents).name)}));
    }
    return BlockLike(context, name, contents, qualifiers);
  }
  qualifiers.register_class = RegisterClassOf(types, type);
  if (!kStorageBuffers.Has(kind)) {
    qualifiers.storage = ast::Storage::kUniform;
    return WithFormat(context, variable.loc, type, details.Find(Kind::kImageFormat));
  }
  const TypeId block = BlockOf(types, type);
  ast::Struct& declaration = types.StructOf(block);
  qualifiers.storage = ast::Storage::kBuffer;
  qualifiers.packing = declaration.packing;
  qualifiers.flags.Set(Qualifier::kReadOnly, !kWritableBuffers.Has(kind));
  if (declaration.loc != SourceLoc::kNone) return block;
  // This is the first buffer of its type. Under glslang's conventions, it gives the block its name.
  declaration.loc = variable.loc;
  if (!context.follows_dxc()) declaration.name = variable.name;
  return block;
}

// An array of `element` as long as all the arrays of `shape` together, if it has any.
TypeId InOneArray(Context& context, const ast::Variable& shape, TypeId element) {
  ast::Types& types = context.types;
  const ast::Type outer = types[shape.type];
  if (!outer.is_array()) return element;
  if (!types[outer.element].is_array()) return types.Array(element, outer.count, outer.length());
  uint64_t count = 1;
  for (TypeId type = shape.type; types[type].is_array(); type = types[type].element)
    count = std::min<uint64_t>(count * types[type].count, INT32_MAX);
  if (count == INT32_MAX) context.Report(shape.loc, kTooManyDescriptors, shape.name);
  return types.Array(element, static_cast<uint32_t>(count));
}

// Such as "rwtexture2d:<float4>", for tools that map a module back to its source.
void AddUserType(Context& context, ast::Qualifiers& qualifiers, TypeId type) {
  std::string name(context.TypeName(type));
  const size_t end = std::min(name.find('<'), name.size());
  std::transform(name.begin(), name.begin() + static_cast<ptrdiff_t>(end), name.begin(),
                 absl::ascii_tolower);
  if (end != name.size()) name.insert(end, ":");
  const ast::ExprId text =
      context.tree.AddString(SourceLoc::kNone, context.compilation.names.InternCopy(name));
  context.tree.Decorate(qualifiers.decorations, spv::Decoration::UserTypeGOOGLE, {text});
}

void MakeHeapCoherent(Context& context, TypeId type, const Details& details) {
  if (!details.modifiers.Has(Modifier::kGloballyCoherent)) return;
  const VariableId heap = InterfaceOf(context).heap_variables.Get(type);
  if (heap != VariableId::kNone) context.tree[heap].qualifiers.flags.Add(Qualifier::kCoherent);
}

}  // namespace

VariableId AddResourceVariable(Context& context, const ast::Variable& declared,
                               const Details& details) {
  const TypeId element = context.types.WithoutArrays(declared.type);
  ast::Variable variable{.name = declared.name, .loc = declared.loc};
  variable.type =
      InOneArray(context, declared, DescriptorType(context, variable, element, details));
  ast::Qualifiers& qualifiers = variable.qualifiers;
  qualifiers.decorations = declared.qualifiers.decorations;
  qualifiers.binding = declared.qualifiers.binding;
  qualifiers.set = declared.qualifiers.set;
  if (IsSubpassInput(context.types[element]))
    qualifiers.input_attachment_index = NumberOf(context, details, Kind::kInputAttachmentIndex);
  if (details.modifiers.Has(Modifier::kGloballyCoherent))
    qualifiers.flags.Add(Qualifier::kCoherent);
  qualifiers.flags.Set(Qualifier::kPrecise, context.options.ieee_strict);
  if (details.Find(Kind::kNonWritable) != nullptr) qualifiers.flags.Add(Qualifier::kReadOnly);
  if (details.Find(Kind::kNonReadable) != nullptr) qualifiers.flags.Add(Qualifier::kWriteOnly);
  if (context.options.reflect && context.follows_dxc() &&
      Is(context.types, element, kBuffers | ObjectKind::kTexture))
    AddUserType(context, qualifiers, element);
  const VariableId id = AddGlobalVariable(context, variable);
  InterfaceOf(context).resources[id] = {.details = &details, .type = element};
  return id;
}

VariableId CounterOf(Context& context, VariableId buffer) {
  InterfaceState& state = InterfaceOf(context);
  const ResourceInfo info = state.resources.Get(buffer);
  if (info.counter != VariableId::kNone) return info.counter;
  const ast::Variable& owner = context.tree[buffer];
  const std::string_view name = context.tree.Text(owner.name);
  const VariableId counter = context.tree.variables.Add(
      {.name = context.compilation.names.Intern(context.follows_dxc()
                                                    ? context.arena.Join({"counter.var.", name})
                                                    : context.arena.Join({name, "@count"})),
       .type = InOneArray(context, owner, CounterBlock(context)),
       .loc = owner.loc,
       .qualifiers = {.storage = ast::Storage::kBuffer,
                      .packing = owner.qualifiers.packing,
                      .register_class = 'u'}});
  state.resources[buffer].counter = counter;
  state.descriptors.push_back({info.in_heap ? Role::kCounterHeap : Role::kCounter, info.details,
                               context.arena.Copy({counter})});
  return counter;
}

VariableId WideAliasOf(Context& context, VariableId buffer) {
  if (const VariableId known = InterfaceOf(context).resources.Get(buffer).wide;
      known != VariableId::kNone)
    return known;
  ast::Variable& owner = context.tree[buffer];
  context.tree.Decorate(owner.qualifiers.decorations, spv::Decoration::Aliased);
  const TypeId words =
      StorageBufferType(context, ObjectKind::kRWStructuredBuffer, "RWStructuredBuffer",
                        ast::ScalarType(ScalarKind::kUint64), {});
  ast::Variable alias = owner;
  alias.name =
      context.compilation.names.Intern(context.arena.Join({context.tree.Text(owner.name), ".64"}));
  alias.type = InOneArray(context, owner, BlockOf(context.types, words));
  return InterfaceOf(context).resources[buffer].wide = AddGlobalVariable(context, alias);
}

void BindWideAliases(Context& context) {
  for (const VariableId id : context.unit.globals) {
    const VariableId wide = InterfaceOf(context).resources.Get(id).wide;
    if (wide == VariableId::kNone) continue;
    context.tree[wide].qualifiers.set = context.tree[id].qualifiers.set;
    context.tree[wide].qualifiers.binding = context.tree[id].qualifiers.binding;
  }
}

VariableId HeapVariable(Context& context, SourceLoc loc, TypeId type) {
  InterfaceState& state = InterfaceOf(context);
  if (const VariableId known = state.heap_variables.Get(type); known != VariableId::kNone)
    return known;
  const bool samplers = Is(context.types, type, ObjectKind::kSampler);
  const Symbol name = context.compilation.names.Intern(samplers ? "SamplerDescriptorHeap"
                                                                : "ResourceDescriptorHeap");
  const VariableId heap = AddResourceVariable(
      context, {.name = name, .type = context.types.Array(type, 0), .loc = loc}, kNoDetails);
  state.resources[heap].in_heap = true;
  state.heap_variables[type] = heap;
  state.uses_heaps = true;
  state.descriptors.push_back({samplers ? Role::kSamplerHeap : Role::kResourceHeap, &kNoDetails,
                               context.arena.Copy({heap})});
  return heap;
}

void FinishDescriptors(Context& context) {
  const InterfaceState& state = InterfaceOf(context);
  ast::Tree& tree = context.tree;
  List<VariableId> globals(context.arena, context.unit.globals.size());
  for (const VariableId id : context.unit.globals) {
    globals.push_back(id);
    const VariableId counter = state.resources.Get(id).counter;
    if (counter == VariableId::kNone) continue;
    globals.push_back(counter);
    if (context.options.reflect) {
      const ast::ExprId operand = tree.AddExpr(
          {.kind = ast::ExprKind::kVariable, .type = tree[counter].type, .payload = Raw(counter)});
      tree.Decorate(tree[id].qualifiers.decorations, spv::Decoration::CounterBuffer, {operand});
    }
  }
  context.unit.globals = globals;

  if (!state.uses_heaps) return;
  for (uint32_t i = 1; i < tree.variables.bound(); ++i)
    MakeHeapCoherent(context, tree[VariableId{i}].type, context.DetailsOf(VariableId{i}));
  for (const ast::FunctionId function : context.unit.functions)
    MakeHeapCoherent(context, tree[function].result, context.DetailsOf(function));
}

}  // namespace shale::hlsl
