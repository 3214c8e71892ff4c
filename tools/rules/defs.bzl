"""Rules that compile shaders with Shale."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//testing/golden:golden.bzl", _golden_tests = "golden_tests")

golden_tests = _golden_tests

ShaderInfo = provider(
    doc = "What a shader gets from the libraries that it depends on.",
    fields = {
        "defines": "A depset of `NAME` or `NAME=TEXT`.",
        "headers": "A depset of files.",
        "includes": "A depset of folders, relative to the execution root.",
    },
)

_LIBRARY_ATTRS = {
    "defines": attr.string_list(doc = "Macros, as `NAME` or `NAME=TEXT`."),
    "deps": attr.label_list(doc = "Targets of `shader_library`.", providers = [ShaderInfo]),
    "hdrs": attr.label_list(doc = "Files that may be included.", allow_files = True),
    "includes": attr.string_list(doc = "Folders to search for includes, relative to the package."),
}

_COMPILER_ATTRS = {
    "_compiler": attr.label(default = ":compiler", allow_files = True, executable = True, cfg = "exec"),
}

def _join(*parts):
    return "/".join([part for part in parts if part not in ["", "."]]) or "."

def _shader_info(ctx):
    # As in C++, a header may also be named from the root of its repository.
    folders = [_join(ctx.label.package, folder) for folder in ctx.attr.includes] + ["."]
    includes = [
        _join(root, ctx.label.workspace_root, folder)
        for folder in folders
        for root in [".", ctx.bin_dir.path]
    ]
    deps = [dep[ShaderInfo] for dep in ctx.attr.deps]
    return ShaderInfo(
        defines = depset(ctx.attr.defines, transitive = [dep.defines for dep in deps], order = "postorder"),
        headers = depset(ctx.files.hdrs, transitive = [dep.headers for dep in deps]),
        includes = depset(includes, transitive = [dep.includes for dep in deps], order = "preorder"),
    )

def _shader_library_impl(ctx):
    return [_shader_info(ctx), DefaultInfo(files = depset(ctx.files.hdrs))]

shader_library = rule(
    doc = "Headers, include folders and macros, for every shader that depends on them, directly or not.",
    implementation = _shader_library_impl,
    attrs = _LIBRARY_ATTRS,
)

def _compile(ctx, info, name, defines):
    module = ctx.actions.declare_file(name + ".spv")
    args = ctx.actions.args()
    args.add(ctx.attr.target_env, format = "--target-env=%s")
    args.add(ctx.attr.entry_point, format = "-fentry-point=%s")
    args.add(ctx.bin_dir.path, format = "-fdebug-prefix-map=%s/=")
    if ctx.attr.stage:
        args.add(ctx.attr.stage, format = "-fshader-stage=%s")
    if ctx.attr.optimize:
        args.add("-O")
    args.add_all(info.includes, format_each = "-I%s")
    args.add_all(info.defines, format_each = "-D%s")
    args.add_all(defines, format_each = "-D%s")
    args.add_all(ctx.attr.copts)
    args.add(ctx.file.src)
    args.add("-o", module)
    ctx.actions.run(
        executable = ctx.executable._compiler,
        arguments = [args],
        inputs = depset([ctx.file.src], transitive = [info.headers]),
        outputs = [module],
        mnemonic = "ShaderCompile",
        progress_message = "Compiling shader %{output}",
    )
    return module

def _spirv_shader_impl(ctx):
    info = _shader_info(ctx)
    permutations = {
        ctx.label.name + "." + name: defines
        for name, defines in ctx.attr.permutations.items()
    } or {ctx.label.name: []}
    modules = [_compile(ctx, info, name, defines) for name, defines in permutations.items()]
    return [DefaultInfo(files = depset(modules), runfiles = ctx.runfiles(modules))]

spirv_shader = rule(
    doc = "Compiles one shader to `NAME.spv`, or to `NAME.PERMUTATION.spv` for each permutation.",
    implementation = _spirv_shader_impl,
    attrs = _LIBRARY_ATTRS | _COMPILER_ATTRS | {
        "copts": attr.string_list(doc = "Further flags of `compile`."),
        "entry_point": attr.string(doc = "HLSL's entry point.", default = "main"),
        "optimize": attr.bool(doc = "Whether to pass `-O`.", default = True),
        "permutations": attr.string_list_dict(doc = "The macros of each permutation, by its name."),
        "src": attr.label(doc = "The source; HLSL if it ends in `.hlsl`.", allow_single_file = True, mandatory = True),
        "stage": attr.string(doc = "Such as `frag`, where the source's extension does not tell."),
        "target_env": attr.string(doc = "`vulkan1.0` to `vulkan1.4`, or `opengl`.", default = "vulkan1.0"),
    },
)

def _identifier(module):
    name = "".join([c if c.isalnum() else "_" for c in module.basename.removesuffix(".spv").elems()])
    return "_" + name if name[0].isdigit() else name

def _shader_header_impl(ctx):
    lines = ["#pragma once", "", "#include <cstdint>", "", "namespace %s {" % ctx.attr.namespace]
    initializers = []
    for module in ctx.files.shaders:
        path = "{}/{}.inc".format(ctx.label.name, _identifier(module))
        initializers.append(ctx.actions.declare_file(path))
        ctx.actions.run(
            executable = ctx.executable._compiler,
            arguments = ["-mfmt=c", module.path, "-o", initializers[-1].path],
            inputs = [module],
            outputs = initializers[-1:],
            mnemonic = "ShaderEmbed",
        )
        lines += ["inline constexpr std::uint32_t %s[] =" % _identifier(module), '#include "%s"' % path, ";"]
    ctx.actions.write(ctx.outputs.header, "\n".join(lines + ["}", ""]))
    return [DefaultInfo(files = depset([ctx.outputs.header] + initializers))]

_shader_header = rule(
    implementation = _shader_header_impl,
    attrs = _COMPILER_ATTRS | {
        "header": attr.output(),
        "namespace": attr.string(),
        "shaders": attr.label_list(allow_files = [".spv"]),
    },
)

def cc_shader_library(name, shaders, namespace = "shaders", **kwargs):
    """A C++17 library whose header, `NAME.h`, holds each module as an array of `uint32_t`.

    Args:
      name: The `cc_library`.
      shaders: Targets of `spirv_shader`, or `.spv` files. `blur.wide.spv` gives the array `blur_wide`.
      namespace: Where the arrays are declared.
      **kwargs: Attributes of `cc_library`, such as `visibility`.
    """
    _shader_header(
        name = name + "_modules",
        header = name + ".h",
        namespace = namespace,
        shaders = shaders,
        testonly = kwargs.get("testonly", False),
        visibility = ["//visibility:private"],
    )
    cc_library(name = name, hdrs = [name + "_modules"], **kwargs)
