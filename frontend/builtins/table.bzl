"""Makes one language's constant tables from rows of built-in functions."""

def builtin_table(name, language, srcs):
    """Writes `name`.inc. The rows in `srcs` follow those that both languages share.

    Args:
      name: The name of the rule.
      language: "glsl" or "hlsl".
      srcs: The language's own .def files.
    """
    generate = Label("//frontend/builtins:generate")
    native.genrule(
        name = name,
        srcs = [Label("//frontend/builtins:common.def")] + srcs,
        outs = [name + ".inc"],
        cmd = "$(execpath {}) {} $@ $(SRCS)".format(generate, language),
        tools = [generate],
        visibility = ["//visibility:private"],
    )
