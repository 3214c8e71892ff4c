load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

exports_files(glob(["include/spirv/unified1/*.json"]))

[
    filegroup(
        name = name,
        srcs = ["include/spirv/unified1/{}.grammar.json".format(grammar)],
    )
    for name, grammar in {
        "spirv_core_grammar_unified1": "spirv.core",
        "spirv_ext_inst_nonsemantic_debugprintf_grammar_unified1": "extinst.nonsemantic.debugprintf",
        "spirv_ext_inst_nonsemantic_shader_debuginfo_100_grammar_unified1": "extinst.nonsemantic.shader.debuginfo.100",
        "spirv_ext_inst_spv_amd_gcn_shader_grammar_unified1": "extinst.spv-amd-gcn-shader",
        "spirv_ext_inst_spv_amd_shader_ballot_grammar_unified1": "extinst.spv-amd-shader-ballot",
        "spirv_ext_inst_spv_amd_shader_explicit_vertex_parameter_grammar_unified1": "extinst.spv-amd-shader-explicit-vertex-parameter",
        "spirv_ext_inst_spv_amd_shader_trinary_minmax_grammar_unified1": "extinst.spv-amd-shader-trinary-minmax",
        "spirv_glsl_grammar_unified1": "extinst.glsl.std.450",
    }.items()
]

cc_library(
    name = "spirv_common_headers",
    hdrs = glob(
        ["include/spirv/unified1/*.h"],
        exclude = ["include/spirv/unified1/spirv.h"],
    ),
    includes = ["include"],
)

[
    cc_library(
        name = name,
        hdrs = ["include/spirv/unified1/" + header],
        deps = [":spirv_common_headers"],
    )
    for name, header in {
        "spirv_c_headers": "spirv.h",
        "spirv_cpp11_headers": "spirv.hpp11",
        "spirv_cpp_headers": "spirv.hpp",
    }.items()
]
