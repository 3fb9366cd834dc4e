# bash completion for roomyx. Load it with: source <(roomyx completion bash)
_roomyx_after() {
  case "$1" in
@CASES@
    *) return 1 ;;
  esac
}

# Offers the rooms or agents where one is due, and file names beside them unless roomyx exits with 2.
_roomyx_values() {
  local word values code before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
  [[ ${COMP_WORDS[0]} == *roomyx-client ]] && before=(client "${before[@]}")
  values=$("${COMP_WORDS[0]%-client}" complete-value -- "${before[@]}" 2>/dev/null)
  code=$?
  for word in $values; do
    [[ $word == "$1"* ]] && COMPREPLY+=("$word")
  done
  [[ ${#COMPREPLY[@]} -eq 0 ]] && return
  if [[ $code -eq 2 ]]; then
    # A model follows a ref such as ollama: without a space.
    [[ ${COMPREPLY[0]} == *: ]] && compopt -o nospace 2>/dev/null
    return
  fi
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
    _roomyx_values "$typed"
  fi
  return 0
}

complete -o default -F _roomyx roomyx roomyx-client
