load("//tools/build:cc.bzl", "shale_binary", "shale_library", "shale_test")
load(":table.bzl", "builtin_table")

package(default_visibility = [
    "//frontend:__subpackages__",
    "//testing:__subpackages__",
    "//tools:__subpackages__",
])

shale_library(
    name = "availability",
    srcs = [
        "availability.cc",
        "extension.cc",
    ],
    hdrs = [
        "availability.h",
        "extension.h",
        "fixed_name.h",
    ],
    textual_hdrs = ["extensions.inc"],
    deps = [
        "//middle/base",
        "@abseil-cpp//absl/strings",
    ],
)

exports_files(["common.def"])

shale_library(
    name = "table_writer",
    srcs = [
        "row_reader.cc",
        "table_writer.cc",
    ],
    hdrs = [
        "row_reader.h",
        "table_writer.h",
    ],
    # It runs for a moment, so optimising it would not pay.
    copts = ["-O0"],
    visibility = ["//visibility:private"],
    deps = [
        "//middle/grammar",
        "//middle/grammar:names",
        "@abseil-cpp//absl/strings",
    ],
)

shale_binary(
    name = "generate",
    srcs = ["generate.cc"],
    deps = [":table_writer"],
)

shale_library(
    name = "call",
    srcs = [
        "call.cc",
        "candidates.cc",
        "expansions.cc",
    ],
    hdrs = [
        "call.h",
        "expansions.h",
        "table.h",
    ],
    deps = [
        ":availability",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "//middle/grammar",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_library(
    name = "image",
    srcs = ["image.cc"],
    hdrs = ["image.h"],
    deps = [
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
    ],
)

builtin_table(
    name = "hlsl_functions",
    srcs = ["hlsl.def"],
    language = "hlsl",
)

shale_library(
    name = "hlsl_intrinsics",
    srcs = [
        "hlsl_expansions.cc",
        "hlsl_expansions.h",
        "hlsl_functions.inc",
        "hlsl_intrinsics.cc",
    ],
    hdrs = ["hlsl_intrinsics.h"],
    deps = [
        ":call",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
        "//middle/grammar",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_library(
    name = "extensions_page",
    srcs = ["extensions_page.cc"],
    hdrs = ["extensions_page.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":availability",
        "@abseil-cpp//absl/strings",
    ],
)

shale_binary(
    name = "print_extensions",
    srcs = ["print_extensions.cc"],
    deps = [":extensions_page"],
)

shale_test(
    name = "builtins_test",
    srcs = ["builtins_test.cc"],
    data = ["//docs:extensions.md"],
    deps = [
        ":availability",
        ":extensions_page",
        ":table_writer",
        "//middle/base",
    ],
)
