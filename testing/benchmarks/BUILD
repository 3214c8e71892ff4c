load("//tools/build:cc.bzl", "shale_binary")

TYPICAL = glob(["typical/*"])

shale_binary(
    name = "benchmarks",
    srcs = [
        "benchmarks.cc",
        "shaders.cc",
        "shaders.h",
    ],
    args = ["$(rootpath {})".format(shader) for shader in TYPICAL],
    data = TYPICAL,
    deps = [
        "//middle/base",
        "//testing:text",
        "//tools/driver",
        "//tools/io:files",
        "@abseil-cpp//absl/strings",
        "@google_benchmark//:benchmark",
    ],
)
