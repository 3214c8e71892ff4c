load("//tools/build:cc.bzl", "shale_library", "shale_test")

package(default_visibility = ["//visibility:public"])

shale_library(
    name = "options",
    hdrs = ["options.h"],
)

shale_library(
    name = "preprocessor",
    srcs = [
        "conditionals.cc",
        "conditionals.h",
        "context.h",
        "define.cc",
        "define.h",
        "directives.cc",
        "directives.h",
        "expander.cc",
        "expander.h",
        "expression.cc",
        "expression.h",
        "files.cc",
        "files.h",
        "lexer.cc",
        "lexer.h",
        "literals.cc",
        "macro_operators.cc",
        "macro_operators.h",
        "macros.cc",
        "macros.h",
        "preprocessor.cc",
        "punctuation.h",
        "stray.cc",
        "stray.h",
        "token.cc",
        "version.cc",
        "version.h",
    ],
    hdrs = [
        "characters.h",
        "literals.h",
        "preprocessor.h",
        "rules.h",
        "scan.h",
        "token.h",
    ],
    deps = [
        ":options",
        "//middle/base",
        "//middle/base:spelling",
    ],
)

shale_library(
    name = "text",
    srcs = ["text.cc"],
    hdrs = ["text.h"],
    deps = [
        ":options",
        ":preprocessor",
        "//middle/base",
    ],
)

shale_test(
    name = "preprocessor_test",
    srcs = ["preprocessor_test.cc"],
    deps = [
        ":options",
        ":preprocessor",
        ":text",
        "//middle/base",
        "//testing:text",
        "@abseil-cpp//absl/strings",
    ],
)
