load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

exports_files(["exports.lds"])

filegroup(
    name = "headers",
    srcs = glob(["include/shaderc/*"]),
)

shale_library(
    name = "shaderc",
    srcs = [
        "compile.cc",
        "objects.h",
        "options.cc",
    ],
    hdrs = [":headers"],
    includes = ["include"],
    deps = [
        "//backend/listing:spirv_tools",
        "//tools/driver",
        "@abseil-cpp//absl/strings",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
    alwayslink = True,
)

shale_test(
    name = "shaderc_test",
    srcs = ["shaderc_test.cc"],
    deps = [":shaderc"],
)
