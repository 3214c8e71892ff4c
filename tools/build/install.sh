#!/usr/bin/env bash
# Usage: install.sh NAME
# Installs the conda-forge packages of pins/NAME.txt once, and prints the folder that holds them.
set -euo pipefail

pins="$(dirname "${BASH_SOURCE[0]}")/pins/$1.txt"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/shale"
prefix="$cache/$1-$(sha256sum <"$pins" | cut -c1-12)"

if [[ ! -e "$prefix/pins.txt" ]]; then
  mkdir -p "$cache"
  exec 9>"$prefix.lock"
  flock 9
fi
# The pins are copied in last, so an interrupted installation starts again.
if [[ ! -e "$prefix/pins.txt" ]]; then
  if ! conda="$(type -P micromamba || type -P mamba || type -P conda)"; then
    echo "error: installing the $1 packages needs micromamba, mamba or conda on the PATH" >&2
    exit 1
  fi
  echo "Installing the $1 packages in $prefix" >&2
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    --file "$pins" >&2
  cp "$pins" "$prefix/pins.txt"
fi
echo "$prefix"
