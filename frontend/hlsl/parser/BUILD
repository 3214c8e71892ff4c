load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "parser",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//frontend/hlsl:__pkg__"],
    deps = [
        "//frontend/hlsl:context",
        "//frontend/hlsl:tokens",
        "//frontend/hlsl/interface",
        "//frontend/hlsl/resources",
        "//frontend/preprocessor",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
        "//middle/fold",
        "//middle/layout",
        "@abseil-cpp//absl/container:inlined_vector",
        "@abseil-cpp//absl/strings",
    ],
)
