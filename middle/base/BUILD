load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "base",
    srcs = [
        "arena.cc",
        "diagnostics.cc",
        "sources.cc",
    ],
    hdrs = [
        "arena.h",
        "compilation.h",
        "diagnostics.h",
        "encoding.h",
        "flags.h",
        "hash.h",
        "limits.h",
        "list.h",
        "name_table.h",
        "names.h",
        "scalar.h",
        "source_loc.h",
        "sources.h",
        "store.h",
        "target.h",
    ],
)

shale_library(
    name = "spelling",
    srcs = ["spelling.cc"],
    hdrs = ["spelling.h"],
    deps = ["@abseil-cpp//absl/strings"],
)

shale_test(
    name = "base_test",
    srcs = ["base_test.cc"],
    deps = [
        ":base",
        ":spelling",
    ],
)
