name: roomyx review
description: Has several AI agents review a pull request, and posts their findings as one review.
inputs:
  agent:
    description: The agents of the seats, separated by spaces, such as anthropic:<model>. Pass their keys in env.
    required: true
  fail-on:
    description: Fails the step on a confirmed finding of this severity or above, which is high, medium or low.
    default: ""
  args:
    description: Further arguments of roomyx review, one on each line.
    default: ""
  pull-request:
    description: The number of the pull request.
    default: ${{ github.event.pull_request.number }}
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Review
      shell: bash
      env:
        AGENTS: ${{ inputs.agent }}
        FAIL_ON: ${{ inputs.fail-on }}
        MORE: ${{ inputs.args }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        if [ -z "$PULL_REQUEST" ]; then
          echo "This event has no pull request. Give its number as the input pull-request." >&2
          exit 1
        fi
        arguments=(--pr "$PULL_REQUEST" --post)
        read -r -a agents <<<"$AGENTS"
        for agent in "${agents[@]}"; do arguments+=(--agent "$agent"); done
        if [ -n "$FAIL_ON" ]; then arguments+=(--fail-on "$FAIL_ON"); fi
        while IFS= read -r argument; do
          if [ -n "$argument" ]; then arguments+=("$argument"); fi
        done <<<"$MORE"
        # GitHub's own runners have a JDK 17, which is not the default on all of them.
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME:-}}
        "$GITHUB_ACTION_PATH/bin/roomyx" review "${arguments[@]}" </dev/null
