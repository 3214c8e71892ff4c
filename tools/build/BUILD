# Build support: the C++ macros, the pinned toolchain and the lint aspect. See docs/building.md.

config_setting(
    name = "spirv_tools_is_shared",
    define_values = {"spirv_tools": "shared"},
    visibility = ["//visibility:public"],
)

exports_files(["tidy.sh"])

# True under bazelw, whose packages include a Vulkan loader and driver.
alias(
    name = "pinned_toolchain",
    actual = ":spirv_tools_is_shared",
    visibility = ["//testing:__subpackages__"],
)

config_setting(
    name = "optimized",
    values = {"compilation_mode": "opt"},
    visibility = ["//visibility:public"],
)
