/* Shale's C API, which has the symbols, values and ownership rules of shaderc's.
 *
 * Whatever an `initialize`, `clone`, `compile` or `assemble` call returns belongs to the caller,
 * until the matching `release`. Releasing null does nothing. Strings are copied during the call.
 * Any number of threads may compile through one compiler and one set of options at once.
 */
#ifndef SHADERC_SHADERC_H_
#define SHADERC_SHADERC_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shaderc/env.h"
#include "shaderc/resource_limits.h"
#include "shaderc/status.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum { shaderc_source_language_glsl, shaderc_source_language_hlsl } shaderc_source_language;

typedef enum {
  /* The stage, whatever the source says. */
  shaderc_vertex_shader = 0,
  shaderc_fragment_shader = 1,
  shaderc_compute_shader = 2,
  shaderc_geometry_shader = 3,
  shaderc_tess_control_shader = 4,
  shaderc_tess_evaluation_shader = 5,
  shaderc_raygen_shader = 14,
  shaderc_anyhit_shader = 15,
  shaderc_closesthit_shader = 16,
  shaderc_miss_shader = 17,
  shaderc_intersection_shader = 18,
  shaderc_callable_shader = 19,
  shaderc_task_shader = 26,
  shaderc_mesh_shader = 27,

  /* Older names for the same. */
  shaderc_glsl_vertex_shader = shaderc_vertex_shader,
  shaderc_glsl_fragment_shader = shaderc_fragment_shader,
  shaderc_glsl_compute_shader = shaderc_compute_shader,
  shaderc_glsl_geometry_shader = shaderc_geometry_shader,
  shaderc_glsl_tess_control_shader = shaderc_tess_control_shader,
  shaderc_glsl_tess_evaluation_shader = shaderc_tess_evaluation_shader,
  shaderc_glsl_raygen_shader = shaderc_raygen_shader,
  shaderc_glsl_anyhit_shader = shaderc_anyhit_shader,
  shaderc_glsl_closesthit_shader = shaderc_closesthit_shader,
  shaderc_glsl_miss_shader = shaderc_miss_shader,
  shaderc_glsl_intersection_shader = shaderc_intersection_shader,
  shaderc_glsl_callable_shader = shaderc_callable_shader,
  shaderc_glsl_task_shader = shaderc_task_shader,
  shaderc_glsl_mesh_shader = shaderc_mesh_shader,

  /* The source must have `#pragma shader_stage(NAME)`. */
  shaderc_glsl_infer_from_source = 6,

  /* The stage, unless the source has that pragma. */
  shaderc_glsl_default_vertex_shader = 7,
  shaderc_glsl_default_fragment_shader = 8,
  shaderc_glsl_default_compute_shader = 9,
  shaderc_glsl_default_geometry_shader = 10,
  shaderc_glsl_default_tess_control_shader = 11,
  shaderc_glsl_default_tess_evaluation_shader = 12,
  shaderc_glsl_default_raygen_shader = 20,
  shaderc_glsl_default_anyhit_shader = 21,
  shaderc_glsl_default_closesthit_shader = 22,
  shaderc_glsl_default_miss_shader = 23,
  shaderc_glsl_default_intersection_shader = 24,
  shaderc_glsl_default_callable_shader = 25,
  shaderc_glsl_default_task_shader = 28,
  shaderc_glsl_default_mesh_shader = 29,

  /* Not a stage: see shaderc_assemble_into_spv. */
  shaderc_spirv_assembly = 13
} shaderc_shader_kind;

typedef enum {
  shaderc_profile_none,
  shaderc_profile_core,
  shaderc_profile_compatibility,
  shaderc_profile_es
} shaderc_profile;

typedef enum {
  shaderc_optimization_level_zero,
  shaderc_optimization_level_size,
  shaderc_optimization_level_performance
} shaderc_optimization_level;

typedef enum {
  shaderc_uniform_kind_image,
  shaderc_uniform_kind_sampler,
  shaderc_uniform_kind_texture,
  shaderc_uniform_kind_buffer,
  shaderc_uniform_kind_storage_buffer,
  shaderc_uniform_kind_unordered_access_view
} shaderc_uniform_kind;

typedef struct shaderc_compiler* shaderc_compiler_t;
typedef struct shaderc_compile_options* shaderc_compile_options_t;
typedef struct shaderc_compilation_result* shaderc_compilation_result_t;

/* A compiler holds no state, and costs nothing to make. */
shaderc_compiler_t shaderc_compiler_initialize(void);
void shaderc_compiler_release(shaderc_compiler_t compiler);

/* The defaults: GLSL for Vulkan 1.0, not optimised. Cloning null gives them too. */
shaderc_compile_options_t shaderc_compile_options_initialize(void);
shaderc_compile_options_t shaderc_compile_options_clone(shaderc_compile_options_t options);
void shaderc_compile_options_release(shaderc_compile_options_t options);

/* ---- The source ---- */

void shaderc_compile_options_set_source_language(shaderc_compile_options_t options,
                                                 shaderc_source_language language);
/* Replaces the source's #version. */
void shaderc_compile_options_set_forced_version_profile(shaderc_compile_options_t options,
                                                        int version, shaderc_profile profile);
/* A null or empty value defines the macro as nothing. A later definition replaces an earlier. */
void shaderc_compile_options_add_macro_definition(shaderc_compile_options_t options,
                                                  const char* name, size_t name_length,
                                                  const char* value, size_t value_length);
void shaderc_compile_options_set_limit(shaderc_compile_options_t options, shaderc_limit limit,
                                       int value);
/* Allows loose uniforms, atomic counters, gl_VertexID and gl_InstanceID under Vulkan. */
void shaderc_compile_options_set_vulkan_rules_relaxed(shaderc_compile_options_t options,
                                                      bool enable);
void shaderc_compile_options_set_hlsl_16bit_types(shaderc_compile_options_t options, bool enable);

/* ---- Includes ---- */

enum shaderc_include_type {
  shaderc_include_type_relative, /* #include "name" */
  shaderc_include_type_standard  /* #include <name> */
};

/* A resolver that fails gives an empty `source_name`, and the reason as the `content`. */
typedef struct shaderc_include_result {
  const char* source_name; /* The same for every way of naming one file. */
  size_t source_name_length;
  const char* content;
  size_t content_length;
  void* user_data; /* For the resolver's own use. */
} shaderc_include_result;

/* `type` is a shaderc_include_type. The main source's includes have depth 1. */
typedef shaderc_include_result* (*shaderc_include_resolve_fn)(void* user_data,
                                                              const char* requested_source,
                                                              int type,
                                                              const char* requesting_source,
                                                              size_t include_depth);
/* Called once for each result, before the compile returns. */
typedef void (*shaderc_include_result_release_fn)(void* user_data, shaderc_include_result* result);

/* Without callbacks, #include is an error: the library itself opens no file. */
void shaderc_compile_options_set_include_callbacks(shaderc_compile_options_t options,
                                                   shaderc_include_resolve_fn resolver,
                                                   shaderc_include_result_release_fn releaser,
                                                   void* user_data);

/* ---- Messages ---- */

/* Wins over shaderc_compile_options_set_warnings_as_errors. */
void shaderc_compile_options_set_suppress_warnings(shaderc_compile_options_t options);
void shaderc_compile_options_set_warnings_as_errors(shaderc_compile_options_t options);

/* ---- The module ---- */

/* `version` is a shaderc_env_version, or 0 for the oldest. */
void shaderc_compile_options_set_target_env(shaderc_compile_options_t options,
                                            shaderc_target_env target, uint32_t version);
/* The default is the newest version that the environment must support. */
void shaderc_compile_options_set_target_spirv(shaderc_compile_options_t options,
                                              shaderc_spirv_version version);
void shaderc_compile_options_set_optimization_level(shaderc_compile_options_t options,
                                                    shaderc_optimization_level level);
void shaderc_compile_options_set_generate_debug_info(shaderc_compile_options_t options);
/* A module that needs more ids than this is an error. */
void shaderc_compile_options_set_max_id_bound(shaderc_compile_options_t options,
                                              uint32_t max_id_bound);
/* Records semantics and counter buffers with SPV_GOOGLE_hlsl_functionality1. */
void shaderc_compile_options_set_hlsl_functionality1(shaderc_compile_options_t options,
                                                     bool enable);
/* Negates the y of the position that the shader outputs. */
void shaderc_compile_options_set_invert_y(shaderc_compile_options_t options, bool enable);
/* Makes min, max and clamp prefer the operand that is not NaN. */
void shaderc_compile_options_set_nan_clamp(shaderc_compile_options_t options, bool enable);

/* ---- The interface ---- */

/* Number the resources, or the stage variables, that the source leaves unnumbered. */
void shaderc_compile_options_set_auto_bind_uniforms(shaderc_compile_options_t options, bool enable);
void shaderc_compile_options_set_auto_map_locations(shaderc_compile_options_t options, bool enable);
/* Drops samplers, and makes each texture a combined image and sampler. */
void shaderc_compile_options_set_auto_combined_image_sampler(shaderc_compile_options_t options,
                                                             bool enable);
/* Keeps unused resources in an optimised module. */
void shaderc_compile_options_set_preserve_bindings(shaderc_compile_options_t options, bool enable);
/* Classifies resources by HLSL's register classes. */
void shaderc_compile_options_set_hlsl_io_mapping(shaderc_compile_options_t options, bool enable);
/* Packs GLSL's blocks as HLSL's are packed. */
void shaderc_compile_options_set_hlsl_offsets(shaderc_compile_options_t options, bool enable);
/* Adds `base` to the bindings of one kind of resource. */
void shaderc_compile_options_set_binding_base(shaderc_compile_options_t options,
                                              shaderc_uniform_kind kind, uint32_t base);
void shaderc_compile_options_set_binding_base_for_stage(shaderc_compile_options_t options,
                                                        shaderc_shader_kind stage,
                                                        shaderc_uniform_kind kind, uint32_t base);
/* Places the resource in a register such as "t4". `set` and `binding` are decimal numbers. */
void shaderc_compile_options_set_hlsl_register_set_and_binding(shaderc_compile_options_t options,
                                                               const char* reg, const char* set,
                                                               const char* binding);
void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    shaderc_compile_options_t options, shaderc_shader_kind stage, const char* reg, const char* set,
    const char* binding);

/* ---- Compiling ----
 *
 * `file_name` names the source in messages and to the include resolver. `entry_point` matters only
 * for HLSL. `options` may be null. The result is a module, its assembly, or preprocessed source.
 */

shaderc_compilation_result_t shaderc_compile_into_spv(
    shaderc_compiler_t compiler, const char* source, size_t source_size, shaderc_shader_kind kind,
    const char* file_name, const char* entry_point, shaderc_compile_options_t options);
shaderc_compilation_result_t shaderc_compile_into_spv_assembly(
    shaderc_compiler_t compiler, const char* source, size_t source_size, shaderc_shader_kind kind,
    const char* file_name, const char* entry_point, shaderc_compile_options_t options);
shaderc_compilation_result_t shaderc_compile_into_preprocessed_text(
    shaderc_compiler_t compiler, const char* source, size_t source_size, shaderc_shader_kind kind,
    const char* file_name, const char* entry_point, shaderc_compile_options_t options);
/* Turns SPIR-V assembly into a module. */
shaderc_compilation_result_t shaderc_assemble_into_spv(shaderc_compiler_t compiler,
                                                       const char* assembly, size_t assembly_size,
                                                       shaderc_compile_options_t options);

/* ---- Results, which may outlive their compiler and options ---- */

shaderc_compilation_status shaderc_result_get_compilation_status(
    shaderc_compilation_result_t result);
/* A module's bytes are aligned for uint32_t. Text is followed by a zero, which is not counted. */
const char* shaderc_result_get_bytes(shaderc_compilation_result_t result);
size_t shaderc_result_get_length(shaderc_compilation_result_t result);
/* All errors and warnings; never null. */
const char* shaderc_result_get_error_message(shaderc_compilation_result_t result);
size_t shaderc_result_get_num_errors(shaderc_compilation_result_t result);
size_t shaderc_result_get_num_warnings(shaderc_compilation_result_t result);
void shaderc_result_release(shaderc_compilation_result_t result);

/* ---- Versions ---- */

/* The newest SPIR-V that the library knows. */
void shaderc_get_spv_version(unsigned int* version, unsigned int* revision);
/* Reads text such as "450core" or "310es". Returns false if it names no version of GLSL. */
bool shaderc_parse_version_profile(const char* text, int* version, shaderc_profile* profile);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
