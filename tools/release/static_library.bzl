"""A static library that needs only the C library, and cannot clash with a program's own C++."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

# Section groups are dissolved, or the program's copy of a template would replace our private one.
# objcopy can make a symbol local only once it is no longer a "unique" one, so it is first weakened.
_SCRIPT = """
set -e
cc="$1" objcopy="$2" ar="$3" exports="$4" out="$5"
shift 5
object="${out%.a}.o"
"$cc" -r -nostdlib -fno-lto -no-canonical-prefixes -Wl,--force-group-allocation,--gc-sections,--gc-keep-exported \\
  -Wl,--entry=0 -o "$object" "$@"
"$objcopy" --strip-debug --remove-section='.gnu.lto_*' --weaken-symbol='_Z*' --wildcard "$object"
"$objcopy" --keep-global-symbol="$exports" --wildcard "$object"
"$objcopy" --strip-unneeded "$object"
"$ar" qcsD "$out" "$object"
rm "$object"
"""

def _static_library_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    inputs = depset(transitive = [dep[CcInfo].linking_context.linker_inputs for dep in ctx.attr.deps])
    whole = []
    searched = []
    for library in [library for input in inputs.to_list() for library in input.libraries]:
        archive = library.pic_static_library or library.static_library
        if archive:
            (whole if library.alwayslink else searched).append(archive)

    args = ctx.actions.args()
    args.add_all([toolchain.compiler_executable, toolchain.objcopy_executable, toolchain.ar_executable])
    args.add_all([ctx.attr.exports, ctx.outputs.out])
    args.add_all(["-Wl,--whole-archive"] + whole + ["-Wl,--no-whole-archive"])
    args.add_all(["-Wl,--start-group"] + searched + ["-l:libstdc++.a", "-Wl,--end-group"])
    ctx.actions.run_shell(
        command = _SCRIPT,
        arguments = [args],
        inputs = depset(whole + searched, transitive = [toolchain.all_files]),
        outputs = [ctx.outputs.out],
        mnemonic = "SealArchive",
        use_default_shell_env = True,
    )

static_library = rule(
    doc = "Links `deps` and libstdc++ into an archive of one object. It needs GNU binutils.",
    implementation = _static_library_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo], mandatory = True),
        "exports": attr.string(doc = "A pattern for the symbols that stay global.", mandatory = True),
        "out": attr.output(mandatory = True),
    },
    toolchains = use_cpp_toolchain(),
)
