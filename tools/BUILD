load("//testing:script_test.bzl", "script_test")
load("//tools/build:cc.bzl", "shale_binary")

package(default_visibility = ["//visibility:public"])

[
    shale_binary(
        name = command,
        srcs = [command + "_main.cc"],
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
    additional_linker_inputs = ["//tools/shaderc:exports.lds"],
    linkopts = [
        "-Wl,-soname,libshaderc_shared.so.1",
        "-Wl,--version-script=$(location //tools/shaderc:exports.lds)",
    ],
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
    ],
)
