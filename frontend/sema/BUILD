load("//tools/build:cc.bzl", "shale_library", "shale_test")

shale_library(
    name = "sema",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//frontend:__subpackages__"],
    deps = [
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
        "//middle/fold",
        "//middle/layout",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_test(
    name = "sema_test",
    srcs = ["sema_test.cc"],
    deps = [
        ":sema",
        "//middle/fold",
    ],
)
