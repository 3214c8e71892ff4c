workspace(name = "shale")

load("//tools/build:workspace.bzl", "shale_dependencies")

shale_dependencies()
