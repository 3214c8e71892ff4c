load("//testing/golden:golden.bzl", "golden_tests")

golden_tests(name = "golden")
