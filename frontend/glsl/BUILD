load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//frontend/glsl:__subpackages__"])

shale_library(
    name = "options",
    srcs = ["resource_limits.cc"],
    hdrs = [
        "options.h",
        "resource_limits.h",
    ],
    textual_hdrs = ["resource_limits.def"],
    visibility = ["//visibility:public"],
    deps = [
        "//middle/ast",
        "@abseil-cpp//absl/strings",
    ],
)

shale_library(
    name = "directives",
    srcs = ["directives.cc"],
    hdrs = [
        "directives.h",
        "features.h",
    ],
    deps = [
        ":options",
        "//frontend/builtins:availability",
        "//frontend/preprocessor",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
    ],
)

shale_library(
    name = "context",
    srcs = [
        "context.cc",
        "modes.cc",
        "precision.cc",
    ],
    hdrs = [
        "context.h",
        "declarations.h",
        "leniency.h",
        "modes.h",
        "precision.h",
    ],
    deps = [
        ":directives",
        ":options",
        "//frontend/builtins:availability",
        "//frontend/glsl/builtins:state",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_library(
    name = "glsl",
    srcs = ["glsl.cc"],
    hdrs = ["glsl.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":context",
        ":directives",
        ":options",
        "//frontend/builtins:availability",
        "//frontend/glsl/builtins",
        "//frontend/glsl/check:declarations",
        "//frontend/glsl/check:qualifiers",
        "//frontend/glsl/parse:grammar",
        "//frontend/glsl/parse:parser",
        "//frontend/preprocessor",
        "//frontend/preprocessor:options",
        "//frontend/preprocessor:text",
        "//middle/ast",
        "//middle/base",
        "//middle/linker:locations",
    ],
)

shale_test(
    name = "glsl_test",
    srcs = ["glsl_test.cc"],
    deps = [
        ":glsl",
        ":options",
        "//middle/ast",
        "//middle/base",
        "//testing:text",
        "@abseil-cpp//absl/strings",
    ],
)
