load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = [
    "//testing:__subpackages__",
    "//tools:__subpackages__",
])

shale_library(
    name = "commands",
    srcs = [
        "compile_command.cc",
        "dxc_command.cc",
        "glslang_command.cc",
        "hlsl_flags.cc",
        "hlsl_flags.h",
        "parser.cc",
        "parser.h",
    ],
    hdrs = ["commands.h"],
    deps = [
        "//middle/base",
        "//middle/grammar:names",
        "//tools/cli:arguments",
        "//tools/cli:formats",
        "//tools/cli:invocation",
        "//tools/driver:file_system",
        "//tools/driver:options",
        "//tools/io:files",
        "@abseil-cpp//absl/strings",
    ],
)

shale_test(
    name = "commands_test",
    srcs = ["commands_test.cc"],
    deps = [
        ":commands",
        "//tools/cli:arguments",
        "//tools/driver:file_system",
        "@abseil-cpp//absl/strings",
    ],
)
