"""Stand-ins for the rule sets that Bazel would otherwise download."""

def _forward(rules):
    return "".join(["def {0}(**kwargs):\n    native.{0}(**kwargs)\n".format(rule) for rule in rules])

_CC_RULES = ["cc_binary", "cc_import", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"]

STUBS = {
    "bazel_skylib": {
        "BUILD": "",
        "bzl_library.bzl": "def bzl_library(name, **kwargs):\n    native.filegroup(name = name)\n",
    },
    "rules_cc": {
        "cc/BUILD": "",
        "cc/common/BUILD": "",
        "cc/common/cc_info.bzl": 'load(":native.bzl", "INFO")\nCcInfo = INFO\n',
        "cc/common/native.bzl": "INFO = CcInfo\n",
        "cc/defs.bzl": _forward(_CC_RULES),
    } | {"cc/{}.bzl".format(rule): _forward([rule]) for rule in _CC_RULES},
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": _forward(["py_binary", "py_library", "py_test"]),
    },
}
