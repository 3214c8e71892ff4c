"""Tests that run shaders on a Vulkan driver."""

load("//tools/build:cc.bzl", "shale_test")

_PINNED = "//tools/build:pinned_toolchain"

def vulkan_test(name, deps = [], **kwargs):
    """A `shale_test` with the fixtures of execution.h, which under bazelw finds the pinned driver."""
    shale_test(
        name = name,
        size = "medium",
        data = select({
            _PINNED: ["@shale_toolchain//:pins.txt"],
            "//conditions:default": [],
        }),
        env = select({
            _PINNED: {"SHALE_TOOLCHAIN_PINS": "$(rootpath @shale_toolchain//:pins.txt)"},
            "//conditions:default": {},
        }),
        tags = ["vulkan"],
        deps = deps + [
            "//testing/vulkan:execution",
            "@abseil-cpp//absl/strings",
        ],
        **kwargs
    )
