# Completion of Shale's flags, read from each command's own help. In zsh, first run bashcompinit.
_shale() {
  local word="${COMP_WORDS[COMP_CWORD]}"
  [[ "$word" == -* ]] || return 0
  local flags
  flags="$("${COMP_WORDS[0]}" --help | sed -nE 's/^  (-([^ ,]|, )*).*/\1/p' |
    sed -E 's/[<[].*//; s/=.*/=/; s/,//g')"
  # shellcheck disable=SC2207 # No flag has a space.
  COMPREPLY=($(compgen -W "$flags" -- "$word"))
  if [[ "${COMPREPLY[*]}" == *= ]]; then compopt -o nospace; fi
}
complete -o default -F _shale compile dxc glslang glslangValidator glslc
