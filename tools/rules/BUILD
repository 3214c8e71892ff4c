package(default_visibility = ["//visibility:public"])

exports_files(["defs.bzl"])

# What the rules run. Point it at the bin/compile of a release to skip building Shale.
label_flag(
    name = "compiler",
    build_setting_default = "//tools:compile",
)
