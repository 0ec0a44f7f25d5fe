#!/usr/bin/env bash
# Times the grading of week 3's render tests, with an empty cache and a full one, beside loops that
# call clang for each kernel.
#
# usage: tests/bench/kernels.sh [BUILD [JOBS [RUNS]]]

source "$(dirname "$0")/common.sh"
jobs=${2:-$(getconf _NPROCESSORS_ONLN)}
runs=${3:-3}

export flags="$native -ffp-contract=off -fno-math-errno -fopenmp"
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
    "$build/uirlab" grade --week 3 --compiler "$build/uirc" -k render/ -j "$jobs"
}

cold() {
    rm -rf "$UIRLAB_CACHE"
    warm
}

ways="one_call_a_kernel one_call_a_build cold warm"
for _ in $(seq "$runs"); do
    for way in $ways; do
        record "$way" "$way"
    done
done

printf '%s kernels, %s jobs, median of %s runs\n' "$count" "$jobs" "$runs"
printf '%-18s %8s %12s %21s %21s\n' "" seconds "ms a kernel" "over a call a kernel" "over a call a build"
for way in $ways; do
    awk -v way="${way//_/ }" -v time="$(median "$way")" -v count="$count" \
        -v one="$(median one_call_a_kernel)" -v two="$(median one_call_a_build)" \
        'BEGIN { printf "%-18s %8.2f %12.1f %20.1fx %20.1fx\n",
                 way, time, 1000 * time / count, one / time, two / time }'
done
