load("//tools/build:cc.bzl", "shale_library")

package(default_visibility = [
    "//frontend:__subpackages__",
    "//testing:__subpackages__",
    "//tools:__subpackages__",
])

shale_library(
    name = "availability",
    srcs = [
        "availability.cc",
        "extension.cc",
    ],
    hdrs = [
        "availability.h",
        "extension.h",
    ],
    textual_hdrs = ["extensions.inc"],
    deps = [
        "//middle/base",
        "@abseil-cpp//absl/strings",
    ],
)

shale_library(
    name = "resource_limits",
    srcs = ["resource_limits.cc"],
    hdrs = ["resource_limits.h"],
    textual_hdrs = ["resource_limits.inc"],
    deps = ["@abseil-cpp//absl/strings"],
)
