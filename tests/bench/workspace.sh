#!/usr/bin/env bash
# Times, for each week: from saving a file to `uirlab watch` showing the failure, and `uirlab grade`
# on a solved workspace, with an empty cache and a full one.
#
# usage: tests/bench/workspace.sh [BUILD [RUNS [LAST_WEEK]]]

set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
course=$PWD
PATH=$(realpath "${1:-build}"):$PATH
runs=${2:-5}
last_week=${3:-10}
scratch=$(mktemp -d)
watcher=
trap '[[ -z $watcher ]] || kill "$watcher"; rm -rf "$scratch"' EXIT
export UIRLAB_CACHE=$scratch/cache
log=$scratch/watch.log

now() { echo "${EPOCHREALTIME/./}"; }
seconds() { awk '{ printf "%.2f", $1 / 1e6 }'; }
count() { grep -c "$1" "$log" || true; }

# Waits until more than $2 lines of the log hold $1.
await() {
    local deadline=$((SECONDS + 120))
    while (($(count "$1") <= $2)); do
        ((SECONDS < deadline)) || { cat "$log" >&2; exit 1; }
        sleep 0.01
    done
}

# Saves $1 again and again while its first exercise fails. Prints the median and the worst.
time_saves() {
    : >"$log"
    uirlab watch >>"$log" 2>&1 &
    watcher=$!
    for ((run = 0; run < runs; run++)); do
        await Waiting "$run"
        failures=$(count ONLY=)
        start=$(now)
        echo "// save $run" >>"$1"
        await ONLY= "$failures"
        echo $(($(now) - start))
    done >"$scratch/times"
    kill "$watcher"
    wait "$watcher" || true
    watcher=
    sort -n -o "$scratch/times" "$scratch/times"
    printf '%12s %12s' "$(sed -n "$(((runs + 1) / 2))p" "$scratch/times" | seconds)" \
        "$(tail -1 "$scratch/times" | seconds)"
}

time_grade() {
    start=$(now)
    uirlab grade >"$log" 2>&1 || { cat "$log" >&2; exit 1; }
    printf ' %12s' "$(echo $(($(now) - start)) | seconds)"
}

uirlab new "$scratch/workspace" >/dev/null
cd "$scratch/workspace"
printf '%-16s %12s %12s %12s %12s\n' seconds 'save, median' 'save, worst' 'grade, cold' 'grade, warm'
for solution in "$course"/solutions/week*; do
    week=${solution##*/}
    ((10#${week:4:2} <= last_week)) || break
    [[ -d $week ]] || uirlab next >/dev/null
    printf '%-16s ' "$week"
    time_saves "$(grep -l 'TODO("[0-9]*\.1")' "$week"/*.c | head -1)"
    cp "$solution"/*.c "$week"
    rm -rf "$UIRLAB_CACHE"
    time_grade
    time_grade
    echo
done
