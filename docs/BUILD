# Pages that are generated, for the tests that keep them current.
exports_files(["extensions.md"])
