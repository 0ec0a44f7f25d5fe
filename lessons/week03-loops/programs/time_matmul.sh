#!/bin/sh
# Times a compiler's matmul example in each of the given loop orders or tile sizes.
set -eu
if [ $# -lt 3 ]; then
    echo "usage: sh time_matmul.sh COMPILER SIZE ORDER-OR-TILE..." >&2
    exit 2
fi
compiler=$1 size=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
case $(uname -m) in
    arm64 | aarch64) native=-mcpu=native ;;
    *) native=-march=native ;;
esac

for order in "$@"; do
    "$compiler" --week 3 example matmul "$size" "$size" "$size" "$order" >"$work/matmul.uir"
    "$compiler" --week 3 render "$work/matmul.uir" >"$work/kernel.c"
    clang -O2 "$native" -ffp-contract=off -DSIZE="$size" \
        "$work/kernel.c" "$(dirname "$0")/time_matmul.c" -o "$work/matmul"
    printf '%4s' "$order"
    "$work/matmul"
done
