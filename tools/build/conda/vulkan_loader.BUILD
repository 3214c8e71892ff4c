load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "vulkan_loader",
    srcs = glob(["lib/*"]),
    visibility = ["//visibility:public"],
)
