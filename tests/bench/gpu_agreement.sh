#!/bin/sh
# Holds the reference's CUDA, and its WGSL where the program is exact, to the oracle on random
# programs. Each goes through `uirlab gpu`, so CUDA is also checked for races and stray accesses.
# Usage: gpu_agreement.sh cuda|wgsl WEEK COUNT SEED [BUILD]
#
# The programs are drawn from the generators of weeks 3, 6 and 8 in equal parts, since each leans
# towards its own week's ops. WEEK is the compiler's.
set -eu
cd "$(dirname "$0")/../.."
target=$1 week=$2 count=$3 seed=$4 build=$(realpath "${5-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for generator in 3 6 8; do
    "$build/uirc" --week $generator oracle generate render "$seed" $((count / 3)) "$scratch/$generator"
done

agreed=0 inexact=0 refused=0 wrong=0
for program in "$scratch"/*/*.uir; do
    if "$build/uirlab" gpu "$program" --target "$target" --week "$week" >"$scratch/said" 2>&1; then
        agreed=$((agreed + 1))
    elif grep -q 'not exact enough for WGSL' "$scratch/said"; then
        inexact=$((inexact + 1))
    elif [ "$target" = wgsl ] && grep -q 'the limit for WGSL' "$scratch/said"; then
        refused=$((refused + 1))
    else
        wrong=$((wrong + 1))
        cat "$program" "$scratch/said"
    fi
done
echo "$target: $agreed agree, $wrong do not; $refused are past a limit, and $inexact are not exact"
[ $wrong -eq 0 ]
