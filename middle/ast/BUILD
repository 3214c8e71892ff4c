load("//tools/build:cc.bzl", "shale_library", "shale_test")

shale_library(
    name = "ast",
    srcs = [
        "operator.cc",
        "queries.cc",
        "tree.cc",
        "type_name.cc",
        "types.cc",
    ],
    hdrs = [
        "declarations.h",
        "expr.h",
        "ids.h",
        "operator.h",
        "qualifiers.h",
        "queries.h",
        "stmt.h",
        "tree.h",
        "type.h",
        "types.h",
        "unit.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//middle/base",
        "@abseil-cpp//absl/strings",
        "@spirv_headers//:spirv_cpp11_headers",
    ],
)

shale_test(
    name = "ast_test",
    srcs = ["ast_test.cc"],
    deps = [":ast"],
)
