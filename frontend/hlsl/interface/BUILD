load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "interface",
    hdrs = glob(["*.h"]),
    visibility = ["//frontend/hlsl:__subpackages__"],
    deps = [
        "//frontend/hlsl:context",
        "//frontend/sema",
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
    ],
)
