load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "spirv",
    hdrs = ["write.h"],
    deps = [
        ":options",
        "//middle/ir",
    ],
)
