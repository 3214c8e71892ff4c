"""Abseil's public labels, each of which stands for the whole of the prebuilt library."""

_TARGETS = {
    "algorithm": "algorithm container",
    "base": "base config core_headers dynamic_annotations endian log_severity",
    "cleanup": "cleanup",
    "container": "btree fixed_array flat_hash_map flat_hash_set inlined_vector node_hash_map node_hash_set",
    "flags": "flag parse usage",
    "functional": "any_invocable bind_front function_ref",
    "hash": "hash",
    "memory": "memory",
    "meta": "type_traits",
    "numeric": "bits int128",
    "random": "distributions random",
    "status": "status statusor",
    "strings": "cord str_format string_view strings",
    "synchronization": "synchronization",
    "time": "time",
    "types": "optional span variant",
    "utility": "utility",
}

_ALIAS = 'alias(name = "{}", actual = "//:abseil", visibility = ["//visibility:public"])\n'

def abseil_build_files():
    """Returns the text of each package's BUILD file, by path."""
    return {
        "absl/{}/BUILD".format(package): "".join([_ALIAS.format(name) for name in names.split(" ")])
        for package, names in _TARGETS.items()
    }
