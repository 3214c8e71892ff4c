load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "lower",
    hdrs = ["lower.h"],
    deps = [
        ":options",
        "//middle/ast",
        "//middle/ir",
    ],
)
