load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "options",
    hdrs = ["options.h"],
    visibility = ["//visibility:public"],
)

shale_library(
    name = "passes",
    srcs = ["passes.cc"],
    hdrs = ["passes.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        "//middle/ir",
    ],
)
