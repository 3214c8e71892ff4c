load("//testing/vulkan:vulkan_test.bzl", "vulkan_test")
load("//tools/build:cc.bzl", "shale_library")

package(default_testonly = True)

shale_library(
    name = "generator",
    srcs = [
        "code.cc",
        "expressions.cc",
        "expressions.h",
        "program.cc",
        "statements.cc",
        "statements.h",
        "world.h",
    ],
    hdrs = [
        "code.h",
        "program.h",
    ],
    deps = ["@abseil-cpp//absl/strings"],
)

vulkan_test(
    name = "random_programs_test",
    srcs = ["random_programs_test.cc"],
    deps = [":generator"],
)
