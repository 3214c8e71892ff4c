load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "fold",
    srcs = [
        "evaluate.cc",
        "glsl_std_450.cc",
        "lanes.h",
        "numbers.cc",
    ],
    hdrs = [
        "evaluate.h",
        "numbers.h",
    ],
    deps = [
        "//middle/base",
        "@spirv_headers//:spirv_common_headers",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_test(
    name = "fold_test",
    srcs = ["fold_test.cc"],
    deps = [
        ":fold",
        "//middle/base",
    ],
)
