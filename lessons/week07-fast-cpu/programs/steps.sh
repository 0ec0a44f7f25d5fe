#!/bin/sh
# Times a model with some steps of week 7 turned off, and then turns them on one at a time.
#
#     sh programs/steps.sh "matmul 512 512 512" vectors tiles
#
# UIR_WITHOUT names steps that stay off throughout, and COMPILE a compiler other than uirc.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# shellcheck disable=SC2086
uirc --week 7 model $1 >"$folder/model.uir"
shift
sizes=$(uirc --week 7 show lower "$folder/model.uir" | sed -n 's/^buffer .*\[\(.*\)\]/\1/p')
buffers=$(echo "$sizes" | awk '{ printf "%sbuffers[%d]", (NR > 1 ? "," : ""), NR - 1 }')
case $(uname -m) in x86_64) processor=-march=native ;; *) processor=-mcpu=native ;; esac

# measure LABEL STEP...: the steps are those that are off.
measure() {
    label=$1
    shift
    off=$(echo "${UIR_WITHOUT-}" "$@" | xargs | tr ' ' ,)
    UIR_WEEK=7 UIR_WITHOUT=$off "${COMPILE-uirc}" render "$folder/model.uir" >"$folder/kernel.c"
    clang -O2 $processor -ffp-contract=off -fno-math-errno -fopenmp -include "$folder/kernel.c" \
        -DSIZES="$(echo "$sizes" | xargs | tr ' ' ,)" -DBUFFERS="$buffers" \
        "$(dirname "$0")/stopwatch.c" -o "$folder/stopwatch"
    result=$(OMP_PROC_BIND=true "$folder/stopwatch") # each thread stays on a core of its own
    echo "$label $result" >>"$folder/results"
}

measure before "$@"
while [ $# -gt 0 ]; do
    step=$1
    shift
    measure "+$step" "$@"
done
awk '{ gain = NR > 1 ? sprintf("%5.1f times as fast", last / $2) : ""
       printf "%-12s %9.4f ms   bits %s   %s\n", $1, $2, $3, gain; last = $2 }' "$folder/results" |
    sed 's/ *$//'
