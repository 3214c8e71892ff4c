load("//tools/build:cc.bzl", "shale_library")
load(":vulkan_test.bzl", "vulkan_test")

package(default_testonly = True)

_PINNED = "//tools/build:pinned_toolchain"

shale_library(
    name = "runner",
    srcs = [
        "device.cc",
        "device.h",
        "runner.cc",
    ],
    hdrs = ["runner.h"],
    linkopts = select({
        _PINNED: [],
        "//conditions:default": ["-lvulkan"],
    }),
    visibility = ["//testing:__subpackages__"],
    deps = [
        "@abseil-cpp//absl/status",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
        "@vulkan_headers",
    ] + select({
        _PINNED: ["@vulkan_loader"],
        "//conditions:default": [],
    }),
)

shale_library(
    name = "execution",
    srcs = ["execution.cc"],
    hdrs = ["execution.h"],
    visibility = ["//testing:__subpackages__"],
    deps = [
        ":runner",
        "//testing:compile",
        "@abseil-cpp//absl/strings",
        "@googletest//:gtest",
    ],
)

vulkan_test(
    name = "execution_test",
    srcs = glob(["*_test.cc"]),
)
