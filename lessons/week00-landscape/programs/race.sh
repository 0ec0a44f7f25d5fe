#!/bin/sh
# Squares 4,194,240 integers with uirc's interpreter and with the C that uirc renders, and prints
# what one pass over them takes. It needs uirc and clang on PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
case $(uname -m) in
    arm64 | aarch64) native=-mcpu=native ;;
    *) native=-march=native ;;
esac

uirc --week 3 render "$here/square.uir" >"$work/kernel.c"
cd "$work"
clang -O2 -c "$here/race.c" -o race.o
clang -O0 kernel.c race.o -o plain
clang -O2 -fno-vectorize -fno-slp-vectorize kernel.c race.o -o scalar
clang -O2 "$native" kernel.c race.o -o vector

# Five passes less one pass leaves four, without starting up, parsing or filling the input. With no
# command before the file, uirc prints only the outcome.
cp "$here/square_passes.uir" one.uir
sed 's/%pass = range 1 /%pass = range 5 /' one.uir >five.uir
interpret() { echo "uirc --week 3 --interpret $1 | grep -q '^MATCH'"; }

./vector interpreter "$(interpret one.uir)" "$(interpret five.uir)" 4
./plain "C, -O0"
./scalar "C, -O2 scalar"
./vector "C, -O2 vector"
