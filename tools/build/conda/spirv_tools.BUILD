load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "headers",
    hdrs = glob(["include/**"]),
    includes = ["include"],
)

cc_library(
    name = "spirv_tools",
    srcs = ["lib/libSPIRV-Tools.so"],
    deps = [
        ":headers",
        "@cxx_runtime",
    ],
)

_LOADED = [
    "libSPIRV-Tools-shared.so",
    "libgcc_s.so.1",
    "libstdc++.so.6",
]

# Copies, so that a command finds them in the output tree by a path relative to itself.
genrule(
    name = "shared_library",
    srcs = ["lib/" + name for name in _LOADED],
    outs = ["on_demand/" + name for name in _LOADED],
    cmd = "cp $(SRCS) $(RULEDIR)/on_demand",
)

# For code that opens the library with dlopen, so that start-up does not pay for it.
cc_library(
    name = "on_demand",
    data = [":shared_library"],
    linkopts = ["-ldl"],
    deps = [":headers"],
)
