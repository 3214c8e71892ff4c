load("//tools/build:cc.bzl", "shale_binary")

shale_binary(
    name = "benchmarks",
    srcs = [
        "benchmarks.cc",
        "shaders.cc",
        "shaders.h",
    ],
    deps = [
        "//tools/driver",
        "@abseil-cpp//absl/strings",
        "@google_benchmark//:benchmark",
    ],
)
