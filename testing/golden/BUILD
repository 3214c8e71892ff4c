load("//tools/build:cc.bzl", "shale_binary", "shale_library", "shale_test")

shale_library(
    name = "baseline",
    srcs = ["baseline.cc"],
    hdrs = ["baseline.h"],
    deps = [
        "//backend/listing",
        "//testing:compile",
        "@abseil-cpp//absl/status",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
    ],
)

shale_binary(
    name = "runner",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":baseline",
        "//testing:compile",
        "//tools/io:files",
        "@abseil-cpp//absl/status",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
    ],
)

shale_test(
    name = "baseline_test",
    srcs = ["baseline_test.cc"],
    deps = [":baseline"],
)
