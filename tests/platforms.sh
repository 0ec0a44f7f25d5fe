#!/usr/bin/env bash
# Exports each week for Gradescope and Autolab, and runs the bundles as those platforms do, on half a
# processor and within their default limits. A C workspace that holds the solutions must earn every
# point. Prints the seconds of each run; docs/benchmarks.md has the figures.
#
# Both platforms use Docker, where only Landlock works. Autolab's jobs are not root's.
#
# usage: tests/platforms.sh BUILD WEEK...

set -euo pipefail
course=$(realpath "$(dirname "$0")/..")
uirlab=$(realpath "$1")/uirlab
work=$(mktemp -d)
rivals=()
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
unset MAKEFLAGS MAKELEVEL
export UIRLAB_CONFINE=landlock
core=$(taskset -cp $$ | sed 's/.*[ ,-]//')

if ! "$uirlab" grade -w1 -k int_hex --compiler "${uirlab%lab}c" --confine >trial 2>&1; then
    grep 'cannot be confined' trial >/dev/null || { cat trial; exit 1; }
    echo "skipped: the platforms' bundles, since Landlock does not work here"
    exit 0
fi

# on_half_a_core JOBS SECONDS COMMAND...: each job shares one core with a rival that never sleeps.
on_half_a_core() {
    for _ in $(seq "$1"); do
        taskset -c "$core" sh -c 'while :; do :; done' &
        rivals+=($!)
    done
    SECONDS=0
    timeout "$2" taskset -c "$core" "${@:3}" >printed 2>&1 || { cat printed; exit 1; }
    kill "${rivals[@]}"
    rivals=()
}

# expect_score PLATFORM JSON: the first number in the JSON is all of the points that export named.
expect_score() {
    local points score
    points=$(grep -Eo '(to|worth) [0-9]+\.' "$work/advice" | tr -dc 0-9)
    score=$(sed -E 's/^[^0-9]*([0-9]+).*/\1/' <<<"$2")
    [[ $score == "$points" ]] || { cat printed; echo "$2"; echo "not $points points"; exit 1; }
    echo "week $week on $1: $score of $points points in $SECONDS s"
}

hand_in() {
    rm -rf workspace
    "$uirlab" new workspace >/dev/null
    for _ in $(seq 2 "$week"); do
        "$uirlab" next workspace >/dev/null
    done
    for folder in workspace/week*; do
        cp "$course/solutions/${folder#*/}"/*.c "$folder"
    done
}

run_gradescope() (
    "$uirlab" export gradescope --week "$week" --out bundle.zip >advice
    mkdir -p autograder/results
    cd autograder
    rm -rf submission results/*
    # Only the settings differ from week to week, so the later weeks find the build done.
    unzip -qo ../bundle.zip -d source
    source/setup.sh >printed 2>&1 || { cat printed; exit 1; }
    cp -p source/run_autograder .
    cp -R ../workspace submission
    trap 'kill "${rivals[@]}" 2>/dev/null || true' EXIT
    UIRLAB_CACHE=$(mktemp -d -p .) on_half_a_core 1 600 ./run_autograder
    expect_score Gradescope "$(cat results/results.json)"
)

run_autolab() (
    rm -rf job
    "$uirlab" export autolab --week "$week" --out job >advice
    tar czf job/handin.tgz workspace
    cd job
    mv autograde-Makefile Makefile
    user=()
    if [[ $EUID == 0 ]]; then
        chown -R 65534 .
        user=(setpriv --reuid 65534 --regid 65534 --clear-groups prlimit --nproc=100)
    fi
    trap 'kill "${rivals[@]}" 2>/dev/null || true' EXIT
    on_half_a_core 2 180 "${user[@]}" prlimit --fsize=104857600 env -u UIRLAB_CACHE HOME="$PWD" make
    (($(wc -c <printed) < 1000 * 1024))
    expect_score Autolab "$(tail -n 1 printed)"
)

# A compiler that hangs must still get its score before the platform's time is up.
run_out_of_time() (
    "$uirlab" export autolab --week 1 --seconds 15 --out late >advice
    cd late
    printf '#!/bin/sh\nsleep 600\n' >compile
    mv autograde-Makefile Makefile
    timeout 15 make >printed 2>&1 && grep -q "time ran out" printed &&
        [[ $(tail -n 1 printed) == '{"scores":{"Correctness":0}}' ]] || { cat printed; exit 1; }
)

# One that is too slow for all of earlier weeks' tests must be scored on their sample, and be told.
run_on_a_sample() (
    mkdir -p small/tests/week0{1-a,3-c}/run small/slow
    cd small
    for week in tests/*; do
        echo '{"format": 1, "title": "T", "points": {"run": 900, "earlier_weeks": 100}, "random_tests": {},
            "limits": {"seconds": 60, "memory_mib": 256, "output_mib": 1, "build_seconds": 60}}' >"$week/week.json"
    done
    for name in week03-c/run/@new week01-a/run/@old{1,2,3,4,5,6,7,8}; do
        echo "%t = assert 1 1" >"tests/${name/@/}.uir"
        echo "%t = assert 1 true" >"tests/${name/@/rejected_}.uir"
    done
    echo '{"format": 1, "seed": 1}' >policy.json
    echo '{"format": 1, "platform": "autolab", "week": 3, "seconds": 20, "problem": "P"}' >bundle.json
    # The time holds one build, and not the second.
    printf 'compile:\n\tsleep 10\n\tcp script $@\n' >slow/Makefile
    printf '%s\n' '#!/bin/sh' 'grep -q true "$2" || exit 0' 'echo "$2:1: rejected: no" >&2; exit 2' >slow/script
    UIRLAB_COURSE=$PWD "$uirlab" export results . slow >printed 2>&1 && grep -q "from a sample" printed &&
        [[ $(tail -n 1 printed) == '{"scores":{"P":1000}}' ]] || { cat printed; exit 1; }
)

for week in "${@:2}"; do
    hand_in
    run_gradescope
    run_autolab
done
run_out_of_time
run_on_a_sample
