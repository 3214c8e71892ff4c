"""An aspect that runs clang-tidy with one action per source file, so that results are cached."""

def _tidy_impl(target, ctx):
    if CcInfo not in target or target.label.workspace_name:
        return []
    context = target[CcInfo].compilation_context
    private = [dep[CcInfo].compilation_context for dep in getattr(ctx.rule.attr, "implementation_deps", [])]
    context = cc_common.merge_compilation_contexts(compilation_contexts = [context] + private)
    defines = [define.replace('\\"', '"') for define in getattr(ctx.rule.attr, "local_defines", [])]
    pins = [ctx.file._lint_pins, ctx.file._toolchain_pins]

    stamps = []
    for source in getattr(ctx.rule.files, "srcs", []):
        if not source.is_source or source.extension != "cc":
            continue
        stamp = ctx.actions.declare_file("{}.tidy/{}".format(target.label.name, source.short_path))
        args = ctx.actions.args().add(ctx.file._script).add_all(pins).add(source)
        args.add_all(context.defines.to_list() + defines, format_each = "-D%s")
        args.add_all(context.quote_includes, before_each = "-iquote")
        args.add_all(context.includes, before_each = "-I")
        args.add_all(context.system_includes, before_each = "-isystem")
        ctx.actions.run_shell(
            command = '"$@" && touch ' + stamp.path,
            arguments = [args],
            inputs = depset([source, ctx.file._config, ctx.file._script] + pins, transitive = [context.headers]),
            outputs = [stamp],
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.short_path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(tidy = depset(stamps))]

tidy = aspect(
    implementation = _tidy_impl,
    attrs = {
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_lint_pins": attr.label(default = "@shale_lint//:pins.txt", allow_single_file = True),
        "_script": attr.label(default = "//tools/build:tidy.sh", allow_single_file = True),
        "_toolchain_pins": attr.label(default = "@shale_toolchain//:pins.txt", allow_single_file = True),
    },
)
