exports_files(
    glob([".clang-tidy"], allow_empty = True) + ["LICENSE"],
    visibility = ["//visibility:public"],
)
