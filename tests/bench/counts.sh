#!/usr/bin/env bash
# Counts the memory traffic of the reference's matmul on the CPU, plain (week 8) and tiled (week 9),
# and says how long the counting took. docs/benchmarks.md has the figures.
#
# usage: tests/bench/counts.sh [BUILD [SIZE]]

source "$(dirname "$0")/common.sh"
size=${2:-1024}

"$build/uirc" model matmul "$size" "$size" "$size" > "$scratch/matmul.uir"
TIMEFORMAT='counted in %1R s'
for week in 8 9; do
    echo "== week $week"
    time CUDA_VISIBLE_DEVICES='' "$build/uirlab" gpu "$scratch/matmul.uir" --week $week --no-oracle \
        --compiler "$build/uirc" 2>&1 | grep -v '^ \|^line\|^$\|^CUDA'
done
