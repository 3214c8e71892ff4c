load("//testing:script_test.bzl", "script_test")
load("//tools/build:cc.bzl", "shale_binary")

package(default_visibility = ["//visibility:public"])

# For the libraries that bazelw installs.
PINNED_SRCS = select({
    "//tools/build:spirv_tools_is_shared": ["no_iostream.cc"],
    "//conditions:default": [],
})

# Folds identical functions and the tails of strings, with the lld that bazelw installs.
PINNED_LINKOPTS = select({
    "//tools/build:spirv_tools_is_shared": ["-Wl,--icf=all,-O2"],
    "//conditions:default": [],
})

[
    shale_binary(
        name = command,
        srcs = [command + "_main.cc"] + PINNED_SRCS,
        linkopts = PINNED_LINKOPTS,
        deps = [
            "//tools/cli:run",
            "//tools/commands",
        ],
    )
    for command in [
        "compile",
        "dxc",
        "glslang",
    ]
]

shale_binary(
    name = "libshaderc_shared.so.1",
    srcs = PINNED_SRCS,
    additional_linker_inputs = ["//tools/shaderc:exports.lds"],
    linkopts = [
        "-Wl,-soname,libshaderc_shared.so.1",
        "-Wl,--version-script=$(location //tools/shaderc:exports.lds)",
    ] + PINNED_LINKOPTS,
    linkshared = True,
    deps = ["//tools/shaderc"],
)

script_test(
    name = "commands_test",
    size = "small",
    src = "commands_test.sh",
    data = [
        ":compile",
        ":dxc",
        ":glslang",
        "//docs:command-line.md",
    ],
)
