"""One archive with a library and all that it depends on."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

# Each archive gets a folder of its own, since their members' names repeat.
_MERGE = """
set -e
ar="$1" out="$2"
shift 2
parts="$(mktemp -d)"
trap 'rm -rf "$parts"' EXIT
for archive in "$@"; do
  folder="$parts/$((n = ${n:-10000} + 1))"
  mkdir "$folder"
  "$ar" x --output="$folder" "$archive"
done
"$ar" qcsD "$out" "$parts"/*/*
"""

def _static_library_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    archives = [
        library.pic_static_library or library.static_library
        for input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
        for library in input.libraries
        if library.pic_static_library or library.static_library
    ]
    ctx.actions.run_shell(
        command = _MERGE,
        arguments = [toolchain.ar_executable, ctx.outputs.out.path] + [file.path for file in archives],
        inputs = depset(archives, transitive = [toolchain.all_files]),
        outputs = [ctx.outputs.out],
        mnemonic = "MergeArchives",
        use_default_shell_env = True,
    )

static_library = rule(
    implementation = _static_library_impl,
    attrs = {
        "library": attr.label(providers = [CcInfo], mandatory = True),
        "out": attr.output(mandatory = True),
    },
    toolchains = use_cpp_toolchain(),
)
