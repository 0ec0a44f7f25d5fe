#!/usr/bin/env bash
# Exports real handouts, and plays a student who has nothing else. Then holds the reference in the
# last week's handout to the native one.
#
# usage: tests/toolkit/handout.sh [BUILD]

set -euo pipefail
cd "$(dirname "$0")/../.."
course=$PWD
native=$(realpath "${1:-build}")
last=$(find starter -maxdepth 1 -name 'week*' | wc -l)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset MAKEFLAGS MAKELEVEL UIR_WEEK
export UIRLAB_CACHE=$scratch/cache
cd "$scratch"

# expect STATUS TEXT COMMAND...
expect() {
    local status=0
    "${@:3}" >"$scratch/said" 2>&1 || status=$?
    if ((status != $1)) || ! grep -q -e "$2" "$scratch/said"; then
        echo "\`${*:3}\` should exit with $1 and say '$2'. It exited with $status:"
        cat "$scratch/said"
        exit 1
    fi
}

# Runs both references at once, and compares all that they print.
agree() {
    cmp <("$native/uirc" "$@" 2>&1 || echo $?) <(uirc "$@" 2>&1 || echo $?) ||
        { echo "The handout's reference differs on: uirc ${*:1:6}"; exit 1; }
}

expect 0 Wrote "$native/uirlab" export handout --week 2 --out 'my course'
expect 0 Wrote "$native/uirlab" export handout --week "$last" --release $((last - 1)) --out last.zip

# No line of any length that only a solution has is there to be read.
long_lines() { cat "$@" | sed 's/^ *//' | awk 'length > 50' | sort -u; }
comm -23 <(long_lines "$course"/solutions/week*/*.c "$course"/solutions/oracle/*.c) \
    <(long_lines "$course"/starter/week*/*.[ch]) >secret
[ "$(wc -l <secret)" -gt 1000 ]
if grep -rFf secret 'my course'/{starter,reference}; then exit 1; fi

# Unoptimised, to be quick.
export CFLAGS=-O0 REFERENCE_CFLAGS=-O0
make -s -C 'my course'
PATH="$scratch/my course/build:$PATH"
expect 0 'needs works' uirlab doctor
expect 5 'has weeks 1 to 2' uirc --week 3 --help
expect 2 'not been released' uirlab new borrowing --week 2
expect 0 'Made a workspace' uirlab new mine
cd mine
expect 0 'Exercise 1.1' uirlab hint
cp "$course"/solutions/week01*/*.c week01*/
expect 0 'Score 1000 of 1000' uirlab pack
expect 0 week02 uirlab next
cp "$course"/solutions/week02*/*.c week02*/
sed -i 's/x != x ? 0 : x >= 0x1p31f.*(int32_t)x;/(int32_t)x;/' week02*/render_c.c
expect 1 'when shrunk to' uirlab explain render/cast_f32_to_i32
cp "$course"/solutions/week02*/render_c.c week02*/
expect 0 'No disagreement' uirlab fuzz --count 8 --seed 1
expect 0 'is now week' uirlab update ../last.zip --stay
expect 0 borrowed uirlab borrow 1
expect 0 'Week 2' uirlab status
expect 0 '1 passed' uirlab grade --week 6 --compiler "$native/uirc" -k timed/softmax
expect 0 passed uirlab grade --week 8 --compiler "$(command -v uirc)" -k cuda/guard_one_over
expect 0 weights uirlab train --reference --transformer --steps 2 --layers 1 --heads 1

cd "$course"
for folder in tests/week*; do
    week=$((10#${folder:10:2}))
    shopt -s nullglob
    runs=("$folder"/run/*.uir) kernels=("$folder"/{render,timed}/*.uir) gpu=("$folder"/gpu/*.uir)
    ((${#runs[@]} == 0)) || agree --week $week oracle expect "${runs[@]}"
    ((${#runs[@]} == 0)) || agree --week $week "${runs[@]:0:2}"
    for program in "${kernels[@]}"; do agree --week $week render "$program"; done
    for program in "${gpu[@]}"; do agree --week $week render --target cuda "$program"; done
done
agree run tests/week06*/run/file_of_floats.uir
agree repeat 3 tests/week06*/run/file_of_floats.uir

program=$(echo tests/week03*/run/accumulator_resets_each_row.uir)
if "$native/uirc" run --target wgsl "$program" >"$scratch/wanted" 2>/dev/null; then
    uirc run --target wgsl "$program" 2>/dev/null | cmp - "$scratch/wanted"
else
    echo "skipped: WebGPU from a handout, since it does not run here"
fi
echo "A student can work from a handout alone, and its reference agrees with the native one."
