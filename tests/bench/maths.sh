#!/usr/bin/env bash
# Holds the compiled exp2 and log2 to the C library's double-precision ones, on all 2^32 floats or
# on every STRIDE-th. Fails if either is more than 2 ulp out. docs/oracle.md has the figures.
#
# usage: tests/bench/maths.sh [BUILD [STRIDE]]

source "$(dirname "$0")/common.sh"

flags=(-O2 "$native" -ffp-contract=off -fno-math-errno)
block=4096

for op in exp2 log2; do
    echo "%y = $op (load (buffer $block slot=0 dtype=f32))" > "$scratch/$op.uir"
    "$build/uirc" --week 5 render "$scratch/$op.uir" > "$scratch/$op.c"
    clang "${flags[@]}" "-Dkernel=compiled_$op" -c "$scratch/$op.c" -o "$scratch/$op.o"
done
clang "${flags[@]}" tests/bench/maths.c "$scratch"/*.o -lm -o "$scratch/maths"
"$scratch/maths" "${2:-1}"
