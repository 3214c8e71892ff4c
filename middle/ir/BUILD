load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "ir",
    srcs = [
        "builder.cc",
        "module.cc",
    ],
    hdrs = [
        "builder.h",
        "inst.h",
        "module.h",
    ],
    deps = [
        "//middle/base",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_library(
    name = "print",
    srcs = ["print.cc"],
    hdrs = ["print.h"],
    deps = [
        ":ir",
        "//middle/fold",
        "//middle/grammar",
        "//middle/grammar:names",
        "@abseil-cpp//absl/strings",
    ],
)
