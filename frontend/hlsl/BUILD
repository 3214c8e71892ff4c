load("//tools/build:cc.bzl", "shale_library", "shale_test")

shale_library(
    name = "options",
    hdrs = ["options.h"],
    visibility = ["//visibility:public"],
    deps = ["//middle/base"],
)

shale_library(
    name = "context",
    srcs = [
        "attributes.cc",
        "context.cc",
    ],
    hdrs = [
        "attributes.h",
        "context.h",
        "details.h",
    ],
    visibility = ["//frontend/hlsl:__subpackages__"],
    deps = [
        ":options",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "@abseil-cpp//absl/strings",
    ],
)

shale_library(
    name = "tokens",
    srcs = [
        "keywords.cc",
        "tokens.cc",
    ],
    hdrs = [
        "keywords.h",
        "tokens.h",
    ],
    visibility = ["//frontend/hlsl/parser:__pkg__"],
    deps = [
        ":options",
        "//frontend/preprocessor",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
    ],
)

shale_library(
    name = "hlsl",
    srcs = ["hlsl.cc"],
    hdrs = ["hlsl.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        "//frontend/hlsl/headers",
        "//frontend/hlsl/interface",
        "//frontend/hlsl/parser",
        "//frontend/preprocessor",
        "//frontend/preprocessor:options",
        "//frontend/preprocessor:text",
        "//middle/ast",
        "//middle/base",
        "@abseil-cpp//absl/strings",
    ],
)

shale_library(
    name = "test_support",
    testonly = True,
    srcs = ["test_support.cc"],
    hdrs = ["test_support.h"],
    visibility = ["//frontend/hlsl:__subpackages__"],
    deps = [
        ":hlsl",
        ":options",
        "//middle/ast",
        "//middle/base",
    ],
)

shale_test(
    name = "hlsl_test",
    srcs = [
        "hlsl_test.cc",
        "limits_test.cc",
        "templates_test.cc",
    ],
    deps = [
        ":options",
        ":test_support",
        "//testing:text",
        "@abseil-cpp//absl/strings",
    ],
)
