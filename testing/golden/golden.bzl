"""Tests that compare what Shale makes of a shader with a recorded baseline."""

# Files with other extensions, such as .h, .glsl and .hlsli, are there to be included.
_CASE_EXTENSIONS = "comp frag geom hlsl mesh rahit rcall rchit rgen rint rmiss task tesc tese vert"

def _runner_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.executable._runner, is_executable = True)
    runfiles = ctx.runfiles(ctx.files.data).merge(ctx.attr._runner[DefaultInfo].default_runfiles)
    return [DefaultInfo(executable = link, runfiles = runfiles)]

_ATTRS = {
    "data": attr.label_list(allow_files = True),
    "_runner": attr.label(default = "//testing/golden:runner", executable = True, cfg = "target"),
}

_golden_test = rule(implementation = _runner_impl, attrs = _ATTRS, test = True)
_golden_update = rule(implementation = _runner_impl, attrs = _ATTRS, executable = True)

def golden_tests(name, update = "update", **kwargs):
    """Declares a test, `PATH.test`, for each shader in the package and the folders below it.

    A shader's baseline is `PATH.out`. A test fails if either file is there without the other.

    Args:
      name: A test suite of all the cases.
      update: A target that, when run, rewrites the baselines. Given arguments, it takes only the
        cases whose path contains one of them.
      **kwargs: Attributes for each test, such as `tags`.
    """
    patterns = ["**/*." + extension for extension in _CASE_EXTENSIONS.split(" ")]
    shaders = native.glob(patterns, allow_empty = True)
    baselines = native.glob(["**/*.out"], allow_empty = True)
    included = native.glob(["**"], exclude = patterns + ["**/*.out", "BUILD*"], allow_empty = True)

    files_by_case = {}
    for file in shaders + baselines:
        files_by_case.setdefault(file.removesuffix(".out"), []).append(file)

    folder = (native.package_name() or ".") + "/"
    for case, files in files_by_case.items():
        _golden_test(
            name = case + ".test",
            size = "small",
            args = ["check", folder + case],
            data = files + included,
            **kwargs
        )
    native.test_suite(name = name, tests = [case + ".test" for case in files_by_case])
    _golden_update(
        name = update,
        args = ["update"] + [folder + shader for shader in shaders] + ["--only"],
    )
