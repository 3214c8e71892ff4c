#include "frontend/builtins/extension.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace shale::builtins {
namespace {

using enum Extension;

constexpr size_t kCount = static_cast<size_t>(kEnd) - 1;

// The name is held in place, as a pointer would cost the loader a relocation.
struct Row {
  consteval Row(std::string_view enumerator, uint16_t desktop, uint16_t es)
      : desktop(desktop), es(es) {
    if (enumerator.starts_with('k'))
      enumerator.remove_prefix(1);  // No name can start with a digit.
    for (char letter : enumerator) text[size++] = letter;
  }

  uint16_t desktop;
  uint16_t es;
  uint8_t size = 3;
  char text[51] = "GL_";
};

constexpr Row kRows[kCount] = {
#define SHALE_EXTENSION(name, desktop, es) {#name, desktop, es},
#include "frontend/builtins/extensions.inc"
#undef SHALE_EXTENSION
};

constexpr auto kAll = [] {
  std::array<Extension, kCount> all{};
  for (size_t i = 0; i < kCount; ++i) all[i] = static_cast<Extension>(i + 1);
  return all;
}();

constexpr Implication kImplications[] = {
    {ANDROID_extension_pack_es31a, EXT_geometry_shader},
    {ANDROID_extension_pack_es31a, EXT_gpu_shader5},
    {ANDROID_extension_pack_es31a, EXT_primitive_bounding_box},
    {ANDROID_extension_pack_es31a, EXT_tessellation_shader},
    {ANDROID_extension_pack_es31a, EXT_texture_buffer},
    {ANDROID_extension_pack_es31a, EXT_texture_cube_map_array},
    {ANDROID_extension_pack_es31a, KHR_blend_equation_advanced},
    {ANDROID_extension_pack_es31a, OES_sample_variables},
    {ANDROID_extension_pack_es31a, OES_shader_image_atomic},
    {ANDROID_extension_pack_es31a, OES_shader_multisample_interpolation},
    {ANDROID_extension_pack_es31a, OES_texture_storage_multisample_2d_array},
    {EXT_buffer_reference2, EXT_buffer_reference},
    {EXT_buffer_reference_uvec2, EXT_buffer_reference},
    {EXT_geometry_shader, EXT_shader_io_blocks},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float16},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float32},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float64},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int16},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int32},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int64},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int8},
    {EXT_shader_subgroup_extended_types_float16, EXT_shader_explicit_arithmetic_types_float16},
    {EXT_shader_subgroup_extended_types_int16, EXT_shader_explicit_arithmetic_types_int16},
    {EXT_shader_subgroup_extended_types_int64, EXT_shader_explicit_arithmetic_types_int64},
    {EXT_shader_subgroup_extended_types_int8, EXT_shader_explicit_arithmetic_types_int8},
    {EXT_tessellation_shader, EXT_shader_io_blocks},
    {GOOGLE_include_directive, GOOGLE_cpp_style_line_directive},
    {KHR_shader_subgroup_arithmetic, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_ballot, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_clustered, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_quad, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_rotate, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle_relative, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_vote, KHR_shader_subgroup_basic},
    {NV_cooperative_matrix2, KHR_cooperative_matrix},
    {NV_gpu_shader5, ARB_gpu_shader5},
    {NV_integer_cooperative_matrix, NV_cooperative_matrix},
    {NV_shader_subgroup_partitioned, KHR_shader_subgroup_basic},
    {OES_geometry_shader, OES_shader_io_blocks},
    {OES_tessellation_shader, OES_shader_io_blocks},
    {OVR_multiview2, OVR_multiview},
};
static_assert(std::ranges::is_sorted(kImplications, {}, &Implication::extension));

constexpr const Row& RowOf(Extension extension) {
  return kRows[static_cast<size_t>(extension) - 1];
}
constexpr std::string_view Name(Extension extension) {
  return {RowOf(extension).text, RowOf(extension).size};
}
static_assert(std::ranges::is_sorted(kAll, {}, Name));

}  // namespace

std::span<const Extension> AllExtensions() { return kAll; }

std::string_view NameOf(Extension extension) { return Name(extension); }

Extension FindExtension(std::string_view name) {
  const auto* found = std::ranges::lower_bound(kAll, name, {}, Name);
  return found != kAll.end() && Name(*found) == name ? *found : kNone;
}

uint32_t FirstVersion(Extension extension, bool es) {
  return es ? RowOf(extension).es : RowOf(extension).desktop;
}

std::span<const Implication> ImplicationsOf(Extension extension) {
  return std::ranges::equal_range(kImplications, extension, {}, &Implication::extension);
}

}  // namespace shale::builtins
