#!/usr/bin/env bash
# Times the grader on 1,000 trivial tests, in turn with LLVM's lit and with `xargs -P` on the same
# files and the same compiler, which only exits. Then measures its memory, and a whole week.
# docs/benchmarks.md has the figures.
#
# usage: [LIT=path/to/lit.py] tests/bench/grader.sh [BUILD [JOBS [RUNS]]]

set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
build=$(realpath "${1:-build}")
jobs=${2:-$(getconf _NPROCESSORS_ONLN)}
runs=${3:-7}
lit=${LIT:-/usr/lib/llvm-14/build/utils/lit/lit.py}
[[ -f $lit ]] || { echo "$lit is missing: install llvm-14-tools, or set LIT" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export UIRLAB_CACHE=$work/cache

compiler=$(type -P true)
mkdir "$work/tests"
for number in $(seq 1000); do
    printf '# RUN: %s run %%s\n%%a = add %d 0\n%%t = assert %%a %d\n' \
        "$compiler" "$number" "$number" > "$work/tests/$number.uir"
done
# lit's own shell is faster than starting bash for each test.
cat > "$work/tests/lit.cfg" <<'PYTHON'
import lit.formats
config.name = "trivial"
config.suffixes = [".uir"]
config.test_format = lit.formats.ShTest(execute_external=False)
PYTHON

with_uirlab() {
    "$build/uirlab" grade --week 1 --compiler "$compiler" --tests "$work/tests" -j "$jobs"
}

with_lit() {
    python3 "$lit" --quiet -j "$jobs" "$work/tests"
}

with_xargs() {
    printf '%s\0' "$work"/tests/*.uir | xargs -0 -n 1 -P "$jobs" "$compiler" run
}

# Runs a command, which must succeed, and adds its seconds to the file that the first word names.
record() {
    local start=$EPOCHREALTIME
    "${@:2}" > "$work/output" 2>&1 || { cat "$work/output" >&2; exit 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }" >> "$work/$1.seconds"
}

median() {
    sort -g "$work/$1.seconds" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# Prints the grader's own peak of resident memory. `time` would give that of its largest child,
# clang; so the grader is held at the end of its run by a JSON file that is a pipe, and too
# small to take a report of this many tests.
peak_megabytes() {
    mkfifo "$work/pipe"
    "$build/uirlab" grade "$@" -j "$jobs" --json "$work/pipe" > /dev/null 2>&1 &
    local grader=$!
    exec 3< "$work/pipe"
    awk '/^VmHWM/ { printf "%.0f", $2 * 1024 / 1e6 }' "/proc/$grader/status"
    cat <&3 > /dev/null
    wait "$grader"
    rm "$work/pipe"
}

for _ in $(seq "$runs"); do
    for tool in uirlab lit xargs; do
        record "$tool" "with_$tool"
    done
done
echo "1,000 trivial tests, $jobs jobs, median of $runs runs"
for tool in uirlab lit xargs; do
    awk "BEGIN { printf \"  %-8s %6.3f s  %5.2f times uirlab's\n\", \"$tool\", $(median "$tool"),
                 $(median "$tool") / $(median uirlab) }"
done
megabytes=$(peak_megabytes --week 1 --compiler "$compiler" --tests "$work/tests")
echo "  uirlab's peak memory: $megabytes MB"

week=(--week 3 --compiler "$build/uirc")
record cold "$build/uirlab" grade "${week[@]}" -j "$jobs"
record warm "$build/uirlab" grade "${week[@]}" -j "$jobs"
printf 'Week 3, the reference: %.1f s with an empty cache, %.1f s with a full one\n' \
    "$(median cold)" "$(median warm)"
rm -rf "$UIRLAB_CACHE"
megabytes=$(peak_megabytes "${week[@]}")
echo "  uirlab's peak memory: $megabytes MB"
