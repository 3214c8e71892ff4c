load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "preprocessor",
    hdrs = [
        "literals.h",
        "preprocessor.h",
        "token.h",
    ],
    deps = [
        ":options",
        "//middle/base",
    ],
)

shale_library(
    name = "text",
    hdrs = ["text.h"],
    deps = [
        ":options",
        ":preprocessor",
        "//middle/base",
    ],
)
