load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "vulkan_headers",
    hdrs = glob(["include/**"]),
    includes = ["include"],
)
