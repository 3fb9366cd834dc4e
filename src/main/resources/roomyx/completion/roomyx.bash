# bash completion for roomyx. Load it with: source <(roomyx completion bash)
_roomyx_after() {
  case "$1" in
@CASES@
    *) return 1 ;;
  esac
}

# Offers the rooms where one is due, and then file names beside them.
_roomyx_rooms() {
  local word before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
  [[ ${COMP_WORDS[0]} == *roomyx-client ]] && before=(client "${before[@]}")
  for word in $("${COMP_WORDS[0]%-client}" complete-room -- "${before[@]}" 2>/dev/null); do
    [[ $word == "$1"* ]] && COMPREPLY+=("$word")
  done
  [[ ${#COMPREPLY[@]} -eq 0 ]] && return
  compopt -o filenames 2>/dev/null
  while IFS= read -r word; do
    [[ -n $word ]] && COMPREPLY+=("$word")
  done <<<"$(compgen -f -- "$1")"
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
  if [[ ${#COMPREPLY[@]} -eq 0 && $typed != -* && $typed != */* ]]; then
    _roomyx_rooms "$typed"
  fi
  return 0
}

complete -o default -F _roomyx roomyx roomyx-client
