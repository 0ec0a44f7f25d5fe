#!/usr/bin/env bash
# Times the grader on 1,000 trivial tests, in turn with LLVM's lit and with `xargs -P` on the same
# files and the same compiler, which only exits. Then measures its memory, and a whole week.
# docs/benchmarks.md has the figures.
#
# usage: [LIT=path/to/lit.py] tests/bench/grader.sh [BUILD [JOBS [RUNS]]]

source "$(dirname "$0")/common.sh"
jobs=${2:-$(getconf _NPROCESSORS_ONLN)}
runs=${3:-7}
lit=${LIT:-/usr/lib/llvm-14/build/utils/lit/lit.py}
[[ -f $lit ]] || { echo "$lit is missing: install llvm-14-tools, or set LIT" >&2; exit 2; }

write_trivial_tests
# lit's own shell is faster than starting bash for each test.
cat > "$scratch/tests/lit.cfg" <<'PYTHON'
import lit.formats
config.name = "trivial"
config.suffixes = [".uir"]
config.test_format = lit.formats.ShTest(execute_external=False)
PYTHON

with_uirlab() {
    "$build/uirlab" grade --week 1 --compiler "$idle_compiler" --tests "$scratch/tests" -j "$jobs"
}

with_lit() {
    python3 "$lit" --quiet -j "$jobs" "$scratch/tests"
}

with_xargs() {
    printf '%s\0' "$scratch"/tests/*.uir | xargs -0 -n 1 -P "$jobs" "$idle_compiler" run
}

# Prints the grader's own peak of resident memory. `time` would give that of its largest child,
# clang; so the grader is held at the end of its run by a JSON file that is a pipe, and too
# small to take a report of this many tests.
peak_megabytes() {
    mkfifo "$scratch/pipe"
    "$build/uirlab" grade "$@" -j "$jobs" --json "$scratch/pipe" > /dev/null 2>&1 &
    local grader=$!
    exec 3< "$scratch/pipe"
    awk '/^VmHWM/ { printf "%.0f", $2 * 1024 / 1e6 }' "/proc/$grader/status"
    cat <&3 > /dev/null
    wait "$grader"
    rm "$scratch/pipe"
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
megabytes=$(peak_megabytes --week 1 --compiler "$idle_compiler" --tests "$scratch/tests")
echo "  uirlab's peak memory: $megabytes MB"

week=(--week 3 --compiler "$build/uirc")
record cold "$build/uirlab" grade "${week[@]}" -j "$jobs"
record warm "$build/uirlab" grade "${week[@]}" -j "$jobs"
printf 'Week 3, the reference: %.1f s with an empty cache, %.1f s with a full one\n' \
    "$(median cold)" "$(median warm)"
rm -rf "$UIRLAB_CACHE"
megabytes=$(peak_megabytes "${week[@]}")
echo "  uirlab's peak memory: $megabytes MB"
