#!/usr/bin/env bash
# Prints the figures of docs/performance.md.
# Needs Linux, cc, Graphviz, hyperfine, jq, Python with venv, GNU time, and
# for the player Node.js, Chromium and `npm ci` in tests/browser.
set -euo pipefail
bench=$(cd "$(dirname "$0")" && pwd)
cargo build --quiet --release --locked --manifest-path "$bench/../../Cargo.toml"
PATH="${CARGO_TARGET_DIR:-$bench/../../target}/release:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Times each command on one core, into a pipe, and sets its median against the first command's.
compare() {
  local title=$1 runs=$2
  shift 2
  taskset -c 0 hyperfine --shell=none --output=pipe --style=none --warmup 2 --runs "$runs" \
    --export-json times.json "$@" 2>hyperfine.log || { cat hyperfine.log >&2; return 1; }
  printf '\n%s\n' "$title"
  jq -r '.results[0].median as $base | .results[] | [.median / $base, .median * 1000, .command] | @tsv' times.json |
    while IFS=$'\t' read -r ratio milliseconds command; do
      printf '  %8.2fx %9.1f ms  %s\n' "$ratio" "$milliseconds" "$command"
    done
}

peak_memory() {
  /usr/bin/time --format=%M --output=peak.txt hanoi-trace "$@" 2>/dev/null | cat >/dev/null
  printf '  %8d KiB  hanoi-trace %s\n' "$(cat peak.txt)" "$*"
}

cc -O2 -o textbook "$bench/textbook.c"
cc -O2 -o tuned "$bench/tuned.c"
hanoi-trace moves 22 >moves.txt
hanoi-trace 19 >trace.txt
./textbook 22 | cmp - moves.txt
./tuned 22 | cmp - moves.txt

compare 'The move list' 30 'cat moves.txt' 'hanoi-trace moves 22' './tuned 22' './textbook 22'
compare 'The text trace' 30 'cat trace.txt' 'hanoi-trace 19'
compare 'The stack at a move' 500 'hanoi-trace --version' 'hanoi-trace stack 64 --at 2^63' \
  'hanoi-trace stack 64 --at 12297829382473034411'

hanoi-trace moves 17 >17.txt
hanoi-trace moves 20 >20.txt
hanoi-trace moves 20 -o 20.json
{ printf '\xff\xfe'; sed 's/$/\r/' 20.txt | iconv -f UTF-8 -t UTF-16LE; } >20-utf16.txt
compare 'Checking a move list' 10 'hanoi-trace check 17 17.txt' 'hanoi-trace check 20 20.txt' \
  'hanoi-trace check 20 20-utf16.txt' 'hanoi-trace check 20 20.json'

python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check callviz==0.2.0
compare 'Twelve disks to an SVG file' 5 'hanoi-trace 12 -o ours.svg' "venv/bin/python '$bench/with_callviz.py' 12"
compare 'SVG by size' 30 'hanoi-trace 11 -f svg' 'hanoi-trace 12 -f svg' 'hanoi-trace 13 -f svg'

printf '\nA step of the HTML player\n'
HANOI_TRACE=hanoi-trace node "$bench/../browser/step-time.js"

printf '\nPeak memory\n'
for disks in 4 22; do
  peak_memory moves "$disks"
  peak_memory moves "$disks" -f json
  peak_memory trace "$disks"
  peak_memory trace "$disks" -f jsonl
done
peak_memory trace 20 -f json
for disks in 11 12 13; do
  peak_memory trace "$disks" -f svg
done
peak_memory check 17 17.txt
for file in 20.txt 20-utf16.txt 20.json; do
  peak_memory check 20 "$file"
done
