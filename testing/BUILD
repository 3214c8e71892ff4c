load("//tools/build:cc.bzl", "shale_library")

shale_library(
    name = "compile",
    srcs = ["compile.cc"],
    hdrs = ["compile.h"],
    visibility = [":__subpackages__"],
    deps = [
        "//tools/cli:arguments",
        "//tools/commands",
        "//tools/driver",
    ],
)

shale_library(
    name = "text",
    srcs = ["text.cc"],
    hdrs = ["text.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@abseil-cpp//absl/strings"],
)

exports_files([
    "checks.sh",
    "code_blocks.sh",
])
