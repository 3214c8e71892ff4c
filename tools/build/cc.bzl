"""C++ rules with Shale's flags, which hold even when another project builds these targets."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",
    "-fno-exceptions",
    "-fno-rtti",
    "-fvisibility=hidden",
    "-fvisibility-inlines-hidden",
]

# A compile spends next to none of its time in these packages, so they are optimised for size.
_COLD_PACKAGES = [
    "backend/listing",
    "middle/ast/print",
    "middle/reflect",
    "tools/cli",
    "tools/commands",
    "tools/driver",
    "tools/shaderc",
]

def shale_library(name, copts = [], **kwargs):
    """A `cc_library`."""
    if native.package_name() in _COLD_PACKAGES:
        copts = copts + select({Label(":optimized"): ["-Os"], "//conditions:default": []})
    cc_library(name = name, copts = _COPTS + copts, linkstatic = True, **kwargs)

def shale_binary(name, copts = [], **kwargs):
    """A `cc_binary`."""
    cc_binary(name = name, copts = _COPTS + copts, **kwargs)

def shale_test(name, copts = [], deps = [], size = "small", **kwargs):
    """A `cc_test` that has GoogleTest, GoogleMock and their `main`."""
    gtest = ["@googletest//:gtest", "@googletest//:gtest_main"]
    cc_test(
        name = name,
        size = size,
        # Optimising the bodies of tests takes far longer than running them.
        copts = _COPTS + ["-O0"] + copts,
        linkstatic = True,
        deps = [dep for dep in deps if dep not in gtest] + gtest,
        **kwargs
    )
