load("//frontend/builtins:table.bzl", "builtin_table")
load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//frontend/glsl:__subpackages__"])

shale_library(
    name = "state",
    hdrs = ["state.h"],
    deps = [
        "//middle/ast",
        "//middle/base",
    ],
)

builtin_table(
    name = "functions",
    srcs = glob(["*.def"]),
    language = "glsl",
)

shale_library(
    name = "builtins",
    srcs = ["functions.inc"] + glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "*_test.cc",
            "builtins.h",
            "state.h",
        ],
    ),
    hdrs = ["builtins.h"],
    deps = [
        ":state",
        "//frontend/builtins:availability",
        "//frontend/builtins:call",
        "//frontend/builtins:image",
        "//frontend/glsl:context",
        "//frontend/glsl:directives",
        "//frontend/glsl:options",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
        "//middle/grammar",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)
