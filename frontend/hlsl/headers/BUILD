load("//tools/build:cc.bzl", "shale_library")

# Makes a row of each vk/NAME.hlsli, which shaders include as <vk/NAME.h>.
genrule(
    name = "texts",
    srcs = glob(["vk/**/*.hlsli"]),
    outs = ["texts.inc"],
    cmd = """
        for file in $(SRCS); do
          name=$${file##*/headers/}
          printf '{"%s.h", R"hlsl(' "$${name%.hlsli}"
          cat "$$file"
          echo ')hlsl"},'
        done > $@
    """,
)

shale_library(
    name = "headers",
    srcs = ["headers.cc"],
    hdrs = ["headers.h"],
    textual_hdrs = ["texts.inc"],
    visibility = ["//frontend/hlsl:__pkg__"],
)
