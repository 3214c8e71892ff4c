load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "options",
    hdrs = ["options.h"],
    visibility = ["//visibility:public"],
    deps = ["//middle/base"],
)
