load("//tools/build:cc.bzl", "shale_test")

shale_test(
    name = "limits_test",
    size = "medium",
    srcs = ["limits_test.cc"],
    deps = [
        "//middle/base",
        "//testing:text",
        "//tools/driver",
        "@abseil-cpp//absl/strings",
    ],
)
