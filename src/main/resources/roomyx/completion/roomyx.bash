# bash completion for roomyx. Load it with: source <(roomyx completion bash)
_roomyx_after() {
  case "$1" in
@CASES@
    *) return 1 ;;
  esac
}

_roomyx() {
  local typed=${COMP_WORDS[COMP_CWORD]} command='' word choices
  [[ ${COMP_WORDS[0]} == *roomyx-client ]] && command=client
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _roomyx_after "${command:+$command }$word" >/dev/null || break
    command=${command:+$command }$word
  done
  choices=$(_roomyx_after "$command")
  COMPREPLY=()
  for word in $choices; do
    # Flags are offered once a dash is typed. Where nothing fits, bash completes file names.
    [[ $word == "$typed"* && ($word != -* || $typed == -*) ]] && COMPREPLY+=("$word")
  done
  return 0
}

complete -o default -F _roomyx roomyx roomyx-client
