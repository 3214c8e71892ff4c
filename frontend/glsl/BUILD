load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = ["//frontend/glsl:__subpackages__"])

shale_library(
    name = "options",
    srcs = ["resource_limits.cc"],
    hdrs = [
        "options.h",
        "resource_limits.h",
    ],
    textual_hdrs = ["resource_limits.def"],
    visibility = ["//visibility:public"],
    deps = [
        "//middle/ast",
        "@abseil-cpp//absl/strings",
    ],
)
