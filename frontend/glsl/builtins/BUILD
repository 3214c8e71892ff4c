load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//frontend/glsl:__subpackages__"])

shale_library(
    name = "state",
    hdrs = ["state.h"],
    deps = [
        "//middle/ast",
        "//middle/base",
    ],
)

shale_library(
    name = "builtins",
    hdrs = ["builtins.h"],
    deps = [
        "//middle/ast",
        "//middle/base",
        "//middle/base:spelling",
    ],
)
