#!/bin/sh
# Usage: tidy.sh LINT_PINS TOOLCHAIN_PINS SOURCE FLAG...
# Runs clang-tidy with the pinned GCC's standard library. Each pins.txt links into its prefix.
lint="$(dirname "$(readlink -f "$1")")"
toolchain="$(dirname "$(readlink -f "$2")")"
source="$3"
shift 3
exec "$lint/bin/clang-tidy" --quiet --config-file=.clang-tidy "$source" -- -xc++ -std=c++20 \
  -fno-exceptions -fno-rtti -fno-caret-diagnostics -w --target=x86_64-conda-linux-gnu \
  --gcc-toolchain="$toolchain" --sysroot="$toolchain/x86_64-conda-linux-gnu/sysroot" "$@"
