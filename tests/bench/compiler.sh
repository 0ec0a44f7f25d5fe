#!/usr/bin/env bash
# Times `uirc render` on large programs, at the usual size and at ten times that.
# docs/benchmarks.md has the figures.
#
# usage: tests/bench/compiler.sh [BUILD]

set -euo pipefail
export LC_ALL=C
uirc=$(realpath "${1:-build}")/uirc
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

chain() {
    awk -v n="$1" 'BEGIN {
        print "%v0 = load (buffer [] slot=0 dtype=f32)"
        for (i = 1; i <= n; i++) printf "%%v%d = %s %%v%d %d.5\n", i, i % 2 ? "add" : "mul", i - 1, i % 1000
    }'
}

# Each store waits for the one before it, and reads another buffer.
stores() {
    awk -v n="$1" -v buffers="$2" 'BEGIN {
        for (b = 0; b < buffers; b++) printf "%%b%d = buffer 16 slot=%d dtype=i32\n", b, b
        print "%s0 = store (index %b0 0) 1"
        for (i = 1; i <= n; i++)
            printf "%%s%d = store (index (after %%b%d %%s%d) %d) (load (index (after %%b%d %%s%d) 3))\n",
                i, i % buffers, i - 1, i % 16, i * 7 % buffers, i - 1
    }'
}

measure() {
    local title=$1 TIMEFORMAT=%R
    shift
    "$@" > "$scratch/program.uir"
    for _ in 1 2 3 4 5; do
        { time "$uirc" render "$scratch/program.uir" > /dev/null; } 2>&1
    done | sort -n | awk -v title="$title" 'NR == 3 { printf "%-42s %6.2f s\n", title, $1 }'
}

echo "uirc render, median of 5"
measure "a chain of 100,000 nodes" chain 100000
measure "a chain of 1,000,000 nodes" chain 1000000
measure "10,000 ordered stores over 100 buffers" stores 10000 100
measure "100,000 ordered stores over 1,000 buffers" stores 100000 1000
