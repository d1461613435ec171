# shellcheck shell=sh
# What the stand-ins for the toolchains share. tests/program/model/saved_runs.rs describes them.
# SAVED_RUNS is the folder of saved runs. IS_SAVING is set if the real tools are to fill it.

# Prints a name for what a tool is given: the files in this folder, and these words.
name_for() {
  { find . -type f -exec cksum {} + | LC_ALL=C sort; printf '%s\n' "$@"; } | cksum | tr ' ' -
}

# Stands in for one run of a program. Takes the real command.
run_program() {
  cases=$(cksum <"${HANOI_TRACE_CASES:-/dev/null}")
  saved=$SAVED_RUNS/$(name_for "$HANOI_TRACE_MODE" "$HANOI_TRACE_EVAL" "$HANOI_TRACE_TESTED" \
    "$HANOI_TRACE_FUNCTIONS" "$HANOI_TRACE_DATA" "${HANOI_TRACE_IN_MAIN:-}" "$cases")
  if [ -n "${IS_SAVING:-}" ]; then
    # Two students may have the same files, so each run writes files of its own first.
    own=$(mktemp -d)
    # shellcheck disable=SC2094 # The recorder only measures the file.
    HANOI_TRACE_OUTPUT=$own/output "$@" >"$own/output"
    echo $? >"$own/status"
    head -c 1000000 "$HANOI_TRACE_LOG" | tr -d '\0' >"$own/log"
    for part in output status log; do mv "$own/$part" "$saved.$part"; done
    rmdir "$own"
  fi
  read -r status <"$saved.status" || { : >"$SAVED_RUNS/missing"; exit 127; }
  cat "$saved.log" >"$HANOI_TRACE_LOG"
  cat "$saved.output"
  if [ "$status" -gt 128 ]; then kill -$((status - 128)) $$; fi
  exit "$status"
}
