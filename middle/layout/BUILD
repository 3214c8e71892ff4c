load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "layout",
    srcs = [
        "layout.cc",
        "locations.cc",
    ],
    hdrs = [
        "layout.h",
        "locations.h",
    ],
    deps = [
        "//middle/ast",
        "//middle/base",
        "@abseil-cpp//absl/container:flat_hash_map",
    ],
)

shale_test(
    name = "layout_test",
    srcs = ["layout_test.cc"],
    deps = [
        ":layout",
        "//middle/ast",
        "//middle/base",
    ],
)
