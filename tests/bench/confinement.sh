#!/usr/bin/env bash
# What confinement costs: on 1,000 tests of a compiler that only exits, beside starting bubblewrap
# afresh for each; and on the reference's week 3. The ways take turns, with one job, and each figure
# is the median of the seconds that passed. docs/benchmarks.md has the figures.
#
# usage: tests/bench/confinement.sh [BUILD [RUNS [RUNS_OF_WEEK_3]]]

set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
build=$(realpath "${1:-build}")
runs=${2:-5}
week_runs=${3:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export UIRLAB_CACHE=$work/cache

compiler=$(type -P true)
mkdir "$work/tests"
for number in $(seq 1000); do
    printf '%%a = add %d 0\n%%t = assert %%a %d\n' "$number" "$number" > "$work/tests/$number.uir"
done

# grade MECHANISM ARGUMENT...
grade() {
    local confine=(--confine)
    [[ $1 != none ]] || confine=()
    UIRLAB_CONFINE=$1 "$build/uirlab" grade -j1 "${confine[@]}" "${@:2}"
}

fresh_bubblewrap() {
    printf '%s\0' "$work"/tests/*.uir | xargs -0 -n 1 bwrap --unshare-all --ro-bind /usr /usr \
        --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --ro-bind "$work" "$work" --proc /proc \
        --dev /dev "$compiler" run
}

# record NAME COMMAND...
record() {
    local start=$EPOCHREALTIME
    "${@:2}" > "$work/output" 2>&1 || { cat "$work/output" >&2; exit 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }" >> "$work/$1.seconds"
}

for _ in $(seq "$runs"); do
    for way in none bubblewrap landlock; do
        record "trivial, $way" grade $way --week 1 --compiler "$compiler" --tests "$work/tests"
    done
    record "trivial, a fresh bubblewrap for each" fresh_bubblewrap
done
for _ in $(seq "$week_runs"); do
    for way in none bubblewrap landlock; do
        rm -rf "$UIRLAB_CACHE"
        record "week 3, $way" grade $way --week 3 --compiler "$build/uirc"
    done
done
for file in "$work"/*.seconds; do
    sort -g "$file" | awk -v name="$(basename "$file" .seconds)" \
        '{ all[NR] = $1 } END { printf "%-40s %6.2f s\n", name, all[int((NR + 1) / 2)] }'
done
