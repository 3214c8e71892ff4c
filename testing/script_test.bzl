"""A test that is a Bash script, without a dependency on rules_shell."""

def _script_test_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.file.src, is_executable = True)
    runfiles = ctx.runfiles(ctx.files.data + [ctx.file._checks])
    runfiles = runfiles.merge_all([target[DefaultInfo].default_runfiles for target in ctx.attr.data])
    return [DefaultInfo(executable = link, runfiles = runfiles)]

script_test = rule(
    doc = "Runs `src`, which may source testing/checks.sh.",
    implementation = _script_test_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
        "_checks": attr.label(default = "//testing:checks.sh", allow_single_file = True),
    },
    test = True,
)
