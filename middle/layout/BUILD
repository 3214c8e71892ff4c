load("//tools/build:cc.bzl", "shale_library")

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
