#compdef roomyx roomyx-client
# zsh completion for roomyx. After compinit, load it with: source <(roomyx completion zsh)
_roomyx_after() {
  case "$1" in
@CASES@
    *) return 1 ;;
  esac
}

_roomyx() {
  local command='' word values code
  local -a choices before
  [[ ${words[1]} == *roomyx-client ]] && command=client
  for word in "${(@)words[2,CURRENT-1]}"; do
    _roomyx_after "${command:+$command }$word" >/dev/null || break
    command=${command:+$command }$word
  done
  choices=(${=$(_roomyx_after "$command")})
  # Flags are offered once a dash is typed. Where nothing fits, rooms, agents and file names are.
  [[ $PREFIX == -* ]] || choices=(${choices:#-*})
  compadd -a choices && return
  if [[ $PREFIX != -* && $PREFIX != */* ]]; then
    before=("${(@)words[2,CURRENT-1]}")
    [[ ${words[1]} == *roomyx-client ]] && before=(client "${before[@]}")
    values=$("${words[1]%-client}" complete-value -- "${before[@]}" 2>/dev/null)
    code=$?
    choices=(${=values})
    # A model follows a ref such as ollama: without a space.
    compadd -S '' -- ${(M)choices:#*:}
    compadd -- ${choices:#*:}
    # The code 2 says that no file fits.
    [[ $code -eq 2 ]] && return 0
  fi
  _files
}

if [[ ${funcstack[1]} == _roomyx ]]; then
  _roomyx "$@"
else
  compdef _roomyx roomyx roomyx-client
fi
