#!/usr/bin/env bash
# Times the grading of week 3's render tests, with an empty cache and a full one, beside loops that
# call clang for each kernel.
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
export build scratch flags="$native -ffp-contract=off -fno-math-errno -fopenmp"
export UIRLAB_CACHE=$scratch/cache
find tests/week0[23]-*/render -name '*.uir' ! -name 'rejected_*' > "$scratch/programs"
count=$(wc -l < "$scratch/programs")

# For each kernel: renders it, and for each set of flags builds one program and starts it. This never
# calls the kernel or asks the oracle, so it is less than any real grader would have to do.
build_each() {
    # shellcheck disable=SC2016
    xargs -P "$jobs" -I PROGRAM sh -ec '
        { "$build/uirc" --week 3 render "$0"; echo "int main(void) {}"; } > "$scratch/$$.c"
        for extra; do
            clang $flags $extra -w "$scratch/$$.c" -lm -o "$scratch/$$"
            "$scratch/$$"
        done' PROGRAM "$@" < "$scratch/programs"
}

# With no check for undefined behaviour.
one_call_a_kernel() {
    build_each -O2
}

# With the two builds that the grader makes.
one_call_a_build() {
    build_each -O2 "-O0 -fsanitize=undefined -fsanitize-trap=undefined"
}

warm() {
    "$build/uirlab" grade --week 3 --compiler "$build/uirc" -k render/ -j "$jobs" \
        > "$scratch/report" 2>&1 || { cat "$scratch/report" >&2; exit 1; }
}

cold() {
    rm -rf "$UIRLAB_CACHE"
    warm
}

ways="one_call_a_kernel one_call_a_build cold warm"
TIMEFORMAT='%R %U %S'
for ((run = 0; run < runs; run++)); do
    for way in $ways; do
        { time "$way" 2>&3; } 3>&2 2>> "$scratch/$way.times"
    done
done

# The median, for one way, of an awk expression in its wall, user and system seconds.
median() {
    awk "{ print $2 }" "$scratch/$1.times" | sort -n | sed -n "$(((runs + 1) / 2))p"
}

# shellcheck disable=SC2016
for clock in 'wall:$1' 'processor:$2 + $3'; do
    sum=${clock#*:}
    printf '\n%s kernels, %s jobs, %s time, median of %s runs\n' "$count" "$jobs" "${clock%:*}" "$runs"
    printf '%-18s %8s %12s %21s %21s\n' "" seconds "ms a kernel" "over a call a kernel" "over a call a build"
    for way in $ways; do
        awk -v way="${way//_/ }" -v time="$(median "$way" "$sum")" -v count="$count" \
            -v one="$(median one_call_a_kernel "$sum")" -v two="$(median one_call_a_build "$sum")" \
            'BEGIN { printf "%-18s %8.2f %12.1f %20.1fx %20.1fx\n",
                     way, time, 1000 * time / count, one / time, two / time }'
    done
done
