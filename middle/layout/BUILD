load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "layout",
    hdrs = [
        "layout.h",
        "locations.h",
    ],
    deps = [
        "//middle/ast",
        "//middle/base",
    ],
)
