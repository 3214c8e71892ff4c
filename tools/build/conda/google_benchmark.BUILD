load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "benchmark",
    srcs = glob(
        ["lib/*"],
        exclude = ["lib/*_main.*"],
    ),
    hdrs = glob(["include/**"]),
    includes = ["include"],
    deps = ["@cxx_runtime"],
)

cc_library(
    name = "benchmark_main",
    srcs = glob(["lib/*_main.*"]),
    deps = [":benchmark"],
)
