#!/usr/bin/env bash
# Times the grading of week 3's render tests, with an empty cache and a full one, beside a loop that
# makes one clang call for each kernel. docs/kernels.md has the figures.
#
# usage: tests/bench/kernels.sh [BUILD [JOBS [RUNS]]]

set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
build=$(realpath "${1:-build}")
jobs=${2:-$(getconf _NPROCESSORS_ONLN)}
runs=${3:-3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

native=-march=native
[[ $(uname -m) == x86_64 ]] || native=-mcpu=native
export build scratch flags="-O2 $native -ffp-contract=off -fno-math-errno -fopenmp"
export UIRLAB_CACHE=$scratch/cache
find tests/week0[23]-*/render -name '*.uir' ! -name 'rejected_*' > "$scratch/programs"
count=$(wc -l < "$scratch/programs")

# The least that a grader could do for a kernel: render it, build one program and start it. This one
# never calls the kernel, asks the oracle or looks for undefined behaviour, all of which ours does.
one_call_each() {
    # shellcheck disable=SC2016
    xargs -P "$jobs" -n 1 sh -ec '
        { "$build/uirc" --week 3 render "$0"; echo "int main(void) {}"; } > "$scratch/$$.c"
        clang $flags -w "$scratch/$$.c" -lm -o "$scratch/$$"
        "$scratch/$$"' < "$scratch/programs"
}

warm() {
    "$build/uirlab" grade --week 3 --compiler "$build/uirc" -k render/ -j "$jobs" > "$scratch/report" ||
        { cat "$scratch/report" >&2; exit 1; }
}

cold() {
    rm -rf "$UIRLAB_CACHE"
    warm
}

for ((run = 0; run < runs; run++)); do
    for way in one_call_each cold warm; do
        start=$EPOCHREALTIME
        $way
        awk "BEGIN { print $EPOCHREALTIME - $start }" >> "$scratch/$way.seconds"
    done
done

median() {
    sort -n "$scratch/$1.seconds" | sed -n "$(((runs + 1) / 2))p"
}

echo "$count kernels, $jobs jobs, median of $runs runs"
for way in one_call_each cold warm; do
    awk -v way="${way//_/ }" -v s="$(median $way)" -v base="$(median one_call_each)" -v n="$count" \
        'BEGIN { printf "%-14s %6.2f s %7.1f ms a kernel %6.1fx\n", way, s, 1000 * s / n, base / s }'
done
