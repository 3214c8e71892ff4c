#!/bin/sh
# Runs the tool that this file is named for by a path relative to the execution root, so that no
# command line or output names the user's cache folder. A sandbox holds only this script and the
# pins, which stand for the toolchain's thousands of files in action keys; one link adds the rest.
prefix="${0%/*}/prefix"
[ -e "$prefix" ] || ln -s "$(dirname "$(readlink -f "$0")")/prefix" "$prefix"
PWD=/proc/self/cwd "$prefix/bin/x86_64-conda-linux-gnu-${0##*/}" "$@" || exit

# Bazel would call the toolchain's own headers undeclared, so take them off the dependency list.
while [ $# -gt 1 ]; do
  [ "$1" = -MF ] && exec sed -i "s| $prefix/[^ ]*||g" "$2"
  shift
done
