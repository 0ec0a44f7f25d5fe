#!/usr/bin/env bash
# What confinement costs: on 1,000 tests of a compiler that only exits, beside starting bubblewrap
# afresh for each; and on the reference's week 3. The ways take turns, with one job, and each figure
# is the median of the seconds that passed. docs/benchmarks.md has the figures.
#
# usage: tests/bench/confinement.sh [BUILD [RUNS [RUNS_OF_WEEK_3]]]

source "$(dirname "$0")/common.sh"
runs=${2:-5}
week_runs=${3:-3}

write_trivial_tests

# grade MECHANISM ARGUMENT...
grade() {
    local confine=(--confine)
    [[ $1 != none ]] || confine=()
    UIRLAB_CONFINE=$1 "$build/uirlab" grade -j1 "${confine[@]}" "${@:2}"
}

fresh_bubblewrap() {
    printf '%s\0' "$scratch"/tests/*.uir | xargs -0 -n 1 bwrap --unshare-all --ro-bind /usr /usr \
        --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --ro-bind "$scratch" "$scratch" --proc /proc \
        --dev /dev "$idle_compiler" run
}

for _ in $(seq "$runs"); do
    for way in none bubblewrap landlock; do
        record "trivial, $way" grade $way --week 1 --compiler "$idle_compiler" --tests "$scratch/tests"
    done
    record "trivial, a fresh bubblewrap for each" fresh_bubblewrap
done
for _ in $(seq "$week_runs"); do
    for way in none bubblewrap landlock; do
        rm -rf "$UIRLAB_CACHE"
        record "week 3, $way" grade $way --week 3 --compiler "$build/uirc"
    done
done
for file in "$scratch"/*.seconds; do
    name=$(basename "$file" .seconds)
    printf '%-40s %6.2f s\n' "$name" "$(median "$name")"
done
