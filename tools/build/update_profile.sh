#!/usr/bin/env bash
# Records profile.tar.xz, which tells the pinned compiler what code runs often. The typical shaders
# set the proportions; the generated and golden ones keep rarer code from being taken for dead.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
export GCOV_PREFIX="$scratch/profile" GCOV_PREFIX_STRIP=1

train() { ./bazelw run --config=train "$@" >/dev/null; }
train //testing/benchmarks -- --benchmark_filter='^File.*optimize:0' --benchmark_min_time=300x
train //testing/benchmarks -- --benchmark_filter='^File.*optimize:1' --benchmark_min_time=100x
train //testing/benchmarks -- --benchmark_filter='size:1000$' --benchmark_min_time=1x
mapfile -t baselines < <(find "$PWD/golden" -name '*.out' | sort)
train //testing/golden:runner -- check "${baselines[@]%.out}"

tar --create --xz --file=tools/build/profile.tar.xz --directory="$scratch" \
  --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner profile
