load("@rules_cc//cc:defs.bzl", "cc_library")

# What conda-forge's shared libraries were built against, which may be newer than the system's.
cc_library(
    name = "cxx_runtime",
    srcs = glob(["lib/*"]),
    visibility = ["//visibility:public"],
)
