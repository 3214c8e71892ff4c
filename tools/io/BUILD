load("//tools/build:cc.bzl", "shale_library", "shale_test")

shale_library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    visibility = [
        "//testing:__subpackages__",
        "//tools:__subpackages__",
    ],
)

shale_test(
    name = "files_test",
    srcs = ["files_test.cc"],
    deps = [":files"],
)
