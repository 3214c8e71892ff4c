load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "spirv",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "*_test.cc",
            "write.h",
            "options.h",
        ],
    ),
    hdrs = ["write.h"],
    deps = [
        ":options",
        "//middle/base",
        "//middle/grammar",
        "//middle/ir",
        "//middle/ir:effects",
        "@spirv_headers//:spirv_common_headers",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_test(
    name = "write_test",
    srcs = ["write_test.cc"],
    deps = [
        ":spirv",
        "//backend/listing:spirv_tools",
        "//middle/ir",
        "//testing:text",
    ],
)

shale_test(
    name = "debug_test",
    srcs = ["debug_test.cc"],
    deps = [
        "//tools/driver",
        "@abseil-cpp//absl/strings",
        "@spirv_headers//:spirv_common_headers",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)
