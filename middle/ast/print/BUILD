load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "print",
    srcs = [
        "notation.cc",
        "notation.h",
        "operations.cc",
        "operations.h",
        "preamble.cc",
        "preamble.h",
        "print.cc",
    ],
    hdrs = ["print.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//middle/ast",
        "//middle/base",
        "//middle/fold",
        "//middle/grammar",
        "//middle/grammar:names",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@spirv_headers//:spirv_common_headers",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)
