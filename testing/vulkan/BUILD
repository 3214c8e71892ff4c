load("//tools/build:cc.bzl", "shale_library", "shale_test")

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
    deps = [
        ":runner",
        "//testing:compile",
        "@abseil-cpp//absl/strings",
        "@googletest//:gtest",
    ],
)

shale_test(
    name = "execution_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    data = select({
        _PINNED: ["@shale_toolchain//:pins.txt"],
        "//conditions:default": [],
    }),
    env = select({
        _PINNED: {"SHALE_TOOLCHAIN_PINS": "$(rootpath @shale_toolchain//:pins.txt)"},
        "//conditions:default": {},
    }),
    tags = [
        "manual",
        "vulkan",
    ],
    deps = [
        ":execution",
        "@abseil-cpp//absl/strings",
    ],
)
