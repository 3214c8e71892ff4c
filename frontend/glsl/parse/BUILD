load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//frontend/glsl:__subpackages__"])

shale_library(
    name = "parser",
    srcs = ["parser.cc"],
    hdrs = ["parser.h"],
    deps = [
        "//frontend/glsl:context",
        "//frontend/glsl/builtins",
        "//frontend/glsl/check:keywords",
        "//frontend/preprocessor",
        "//middle/base",
    ],
)

shale_library(
    name = "grammar",
    srcs = [
        "declarations.cc",
        "expressions.cc",
        "qualifiers.cc",
        "spirv_intrinsics.cc",
        "statements.cc",
        "types.cc",
    ],
    hdrs = ["grammar.h"],
    deps = [
        ":parser",
        "//frontend/glsl:context",
        "//frontend/glsl:directives",
        "//frontend/glsl/builtins",
        "//frontend/glsl/check:attributes",
        "//frontend/glsl/check:declarations",
        "//frontend/glsl/check:expressions",
        "//frontend/glsl/check:qualifiers",
        "//frontend/glsl/check:types",
        "//frontend/preprocessor",
        "//frontend/sema",
    ],
)
