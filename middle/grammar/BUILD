load("//tools/build:cc.bzl", "shale_binary", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

# The core grammar, then the extended sets in the order of grammar::ExtendedSet.
GRAMMARS = ["@spirv_headers//:spirv_{}_grammar_unified1".format(name) for name in [
    "core",
    "glsl",
    "ext_inst_spv_amd_gcn_shader",
    "ext_inst_spv_amd_shader_ballot",
    "ext_inst_spv_amd_shader_explicit_vertex_parameter",
    "ext_inst_spv_amd_shader_trinary_minmax",
    "ext_inst_nonsemantic_debugprintf",
    "ext_inst_nonsemantic_shader_debuginfo_100",
]]

shale_binary(
    name = "generate",
    srcs = ["generate.cc"],
    # It runs for a moment, and the JSON library is slow to optimise.
    copts = ["-O0"],
    visibility = ["//visibility:private"],
    deps = [
        "@abseil-cpp//absl/strings",
        "@nlohmann_json//:json",
    ],
)

genrule(
    name = "tables",
    srcs = GRAMMARS,
    outs = [
        "enums.h",
        "tables.inc",
        "names.inc",
    ],
    cmd = "$(execpath :generate) $(OUTS) $(SRCS)",
    tools = [":generate"],
    visibility = ["//visibility:private"],
)

shale_library(
    name = "grammar",
    srcs = [
        "grammar.cc",
        "tables.inc",
    ],
    hdrs = [
        "enums.h",
        "grammar.h",
    ],
    deps = ["@spirv_headers//:spirv_cpp11_headers"],
)

shale_library(
    name = "names",
    srcs = [
        "names.cc",
        "names.inc",
    ],
    hdrs = ["names.h"],
    deps = [":grammar"],
)

shale_test(
    name = "grammar_test",
    srcs = ["grammar_test.cc"],
    deps = [
        ":grammar",
        ":names",
        "@spirv_headers//:spirv_common_headers",
    ],
)
