load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "sema",
    srcs = glob(
        ["*.cc"],
        allow_empty = True,
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//frontend:__subpackages__"],
    deps = [
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)
