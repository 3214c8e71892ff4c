load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "lower",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "*_test.cc",
            "lower.h",
            "options.h",
        ],
    ),
    hdrs = ["lower.h"],
    deps = [
        ":options",
        "//middle/ast",
        "//middle/base",
        "//middle/fold",
        "//middle/grammar",
        "//middle/ir",
        "//middle/layout",
        "@spirv_headers//:spirv_common_headers",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_test(
    name = "lower_test",
    srcs = ["lower_test.cc"],
    deps = [
        "//backend/listing:spirv_tools",
        "//testing:text",
        "//tools/driver",
    ],
)
