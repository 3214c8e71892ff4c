load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = [
    "//testing:__subpackages__",
    "//tools:__subpackages__",
])

shale_library(
    name = "arguments",
    srcs = ["arguments.cc"],
    hdrs = ["arguments.h"],
    deps = ["@abseil-cpp//absl/strings"],
)

shale_library(
    name = "formats",
    srcs = ["formats.cc"],
    hdrs = ["formats.h"],
    deps = ["@abseil-cpp//absl/strings"],
)

shale_library(
    name = "invocation",
    hdrs = ["invocation.h"],
    deps = [
        "//middle/base",
        "//tools/driver:options",
    ],
)

shale_library(
    name = "run",
    srcs = [
        "execute.cc",
        "execute.h",
        "run.cc",
    ],
    hdrs = ["run.h"],
    linkopts = ["-pthread"],
    deps = [
        ":formats",
        ":invocation",
        "//backend/listing",
        "//backend/listing:spirv_tools",
        "//tools/driver",
        "//tools/io:files",
        "@abseil-cpp//absl/strings",
    ],
)

shale_test(
    name = "formats_test",
    srcs = ["formats_test.cc"],
    deps = [":formats"],
)
