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
