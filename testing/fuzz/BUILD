load("//tools/build:cc.bzl", "shale_binary", "shale_library", "shale_test")

shale_library(
    name = "targets",
    srcs = ["targets.cc"],
    hdrs = ["targets.h"],
    deps = [
        "//middle/base",
        "//tools/commands",
        "//tools/driver",
        "@abseil-cpp//absl/strings",
    ],
)

shale_library(
    name = "mutator",
    srcs = ["mutator.cc"],
    hdrs = ["mutator.h"],
    deps = [
        "//tools/driver:options",
        "@abseil-cpp//absl/strings",
    ],
)

shale_test(
    name = "mutator_test",
    srcs = ["mutator_test.cc"],
    deps = [
        ":mutator",
        ":targets",
        "//tools/driver",
    ],
)

# Built by run.sh, which supplies libFuzzer.
shale_binary(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    linkopts = ["-Wl,--wrap=__sanitizer_cov_trace_pc"],
    tags = ["manual"],
    deps = [
        ":mutator",
        ":targets",
        "//tools/driver:options",
    ],
)

shale_test(
    name = "replay_test",
    srcs = ["replay_test.cc"],
    data = glob(["regressions/*"]),
    deps = [
        ":targets",
        "//tools/driver",
    ],
)
