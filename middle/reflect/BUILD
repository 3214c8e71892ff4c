load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "variables",
    hdrs = ["variables.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//middle/ast",
        "//middle/layout",
        "//middle/linker:locations",
    ],
)

shale_library(
    name = "reflect",
    srcs = ["reflect.cc"],
    hdrs = ["reflect.h"],
    deps = [
        ":variables",
        "//middle/ast",
        "//middle/base",
        "//middle/fold",
        "//middle/grammar",
        "//middle/grammar:names",
        "//middle/layout",
        "//middle/linker:locations",
        "//middle/linker:walk",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:flat_hash_set",
    ],
)

shale_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    deps = [
        ":reflect",
        "//middle/base",
        "@nlohmann_json//:json",
    ],
)

shale_library(
    name = "table_options",
    hdrs = ["table_options.h"],
)

shale_library(
    name = "table",
    srcs = [
        "gl_types.cc",
        "gl_types.h",
        "table.cc",
    ],
    hdrs = ["table.h"],
    deps = [
        ":table_options",
        ":variables",
        "//middle/ast",
        "//middle/base",
        "//middle/layout",
        "//middle/linker:locations",
        "//middle/linker:walk",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/strings",
    ],
)

shale_test(
    name = "reflect_test",
    srcs = ["reflect_test.cc"],
    deps = [
        "//middle/base",
        "//tools/driver",
        "@nlohmann_json//:json",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)
