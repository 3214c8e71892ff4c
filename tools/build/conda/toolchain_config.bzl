"""The flags of conda-forge's GCC and lld."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "feature_set", "flag_group", "flag_set", "tool_path")

_COMPILE = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile]
_LINK = [
    ACTION_NAMES.cpp_link_dynamic_library,
    ACTION_NAMES.cpp_link_executable,
    ACTION_NAMES.cpp_link_nodeps_dynamic_library,
]

def _flags(name, actions, flags, enabled = True, only_optimized = False):
    return feature(
        name = name,
        enabled = enabled,
        requires = [feature_set(["opt"])] if only_optimized else [],
        flag_sets = [flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])],
    )

def _toolchain_config_impl(ctx):
    prefix = ctx.label.workspace_root + "/prefix"
    features = [
        feature(name = "supports_pic", enabled = True),
        _flags("relative_paths", _COMPILE + _LINK, ["-no-canonical-prefixes", "-fno-canonical-system-headers"]),
        _flags("c_language", [ACTION_NAMES.c_compile], ["-xc"]),
        _flags("compile", _COMPILE, [
            # This Abseil includes <ciso646>, which warns in C++20.
            "-Wno-cpp",
            "-fdebug-prefix-map=/proc/self/cwd=.",
            "-fdata-sections",
            "-ffunction-sections",
            "-fno-semantic-interposition",
            "-pipe",
        ]),
        # The `rep` instructions take too long to start for records of a few cache lines.
        _flags("opt", _COMPILE, ["-DNDEBUG", "-O3", "-mstringop-strategy=libcall"], enabled = False),
        # See docs/performance.md. A function that has changed since is compiled without its counts.
        _flags("use_profile", _COMPILE, [
            "-fprofile-use=" + ctx.label.workspace_root + "/profile",
            "-fprofile-prefix-path=/proc/self/cwd",
            "-fprofile-correction",
            "-Wno-coverage-mismatch",
            "-Wno-missing-profile",
        ], only_optimized = True),
        # Objects hold both machine code and GCC's own form, so that each link can choose.
        _flags("lto_objects", _COMPILE, ["-flto", "-ffat-lto-objects"], only_optimized = True),
        _flags("record_profile", _COMPILE + _LINK, [
            "-fprofile-generate=profile",
            "-fprofile-prefix-path=/proc/self/cwd",
        ], enabled = False),
        _flags("dbg", _COMPILE, ["-g"], enabled = False),
        _flags("link", _LINK, [
            # The installed specs add the absolute path of the prefix to every rpath.
            "-specs=builtin.specs",
            "-B" + prefix + "/bin",
            "-Wl,--sysroot=" + prefix + "/x86_64-conda-linux-gnu/sysroot",
            "-Wl,--as-needed,--gc-sections,--exclude-libs=libstdc++.a",
            # Every shared library that a command loads adds to its start-up time.
            "-static-libasan",
            "-static-libgcc",
            "-static-libstdc++",
            "-static-libtsan",
            "-static-libubsan",
        ]),
        _flags("fast_link", _LINK, ["-fuse-ld=lld", "-fno-lto"]),
        # It takes a minute, and only GNU ld can do it.
        _flags("lto_link", _LINK, ["-fuse-ld=bfd", "-flto", "-flto-partition=one", "-Wl,-O1"], enabled = False),
    ]
    tools = {"ar": "ar", "gcc": "g++", "objcopy": "objcopy", "strip": "strip"}

    # buildifier: disable=native-cc-common
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "conda-gcc",
        compiler = "gcc",
        target_cpu = "k8",
        target_libc = "glibc",
        target_system_name = "x86_64-conda-linux-gnu",
        features = features,
        tool_paths = [
            tool_path(name = name, path = tools.get(name, "/bin/false"))
            for name in ["ar", "cpp", "gcc", "ld", "nm", "objcopy", "objdump", "strip"]
        ],
    )

toolchain_config = rule(implementation = _toolchain_config_impl, provides = [CcToolchainConfigInfo])
