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

# Built by run.sh, which supplies libFuzzer.
shale_binary(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    linkopts = ["-Wl,--wrap=__sanitizer_cov_trace_pc"],
    tags = ["manual"],
    deps = [":targets"],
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
