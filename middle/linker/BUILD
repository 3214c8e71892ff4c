load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
    deps = ["//middle/base"],
)

shale_library(
    name = "linker",
    hdrs = ["linker.h"],
    deps = [
        ":options",
        "//middle/ast",
        "//middle/base",
    ],
)
