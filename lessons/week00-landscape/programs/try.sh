#!/bin/sh
# Builds one C file in a temporary folder and runs it. Further words are flags for clang.
set -eu
if [ $# -lt 1 ]; then
    echo "usage: sh try.sh FILE.c [FLAG...]" >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
clang -std=c11 -Wall -Wextra -ffp-contract=off "$@" -o "$work/program"
"$work/program"
