#!/usr/bin/env bash
# Checks that speed bands can be trusted. Run it on a machine that is doing nothing else.
#
# usage: tests/bench/timing.sh [BUILD [RUNS [RUNS_UNDER_LOAD]]]
#
# Each run grades one of week 6's timed kernels, taking them in rotation.

source "$(dirname "$0")/common.sh"
runs=${2:-20}
loaded_runs=${3:-6}
load=()
trap '[[ ${#load[@]} == 0 ]] || kill "${load[@]}"; rm -rf "$scratch"' EXIT
kernels=(tests/week06-*/timed/*.uir)

# The comment makes the grader measure: it knows that the solution's own text has a ratio of 1.
cat > "$scratch/same" << 'END'
#!/bin/sh
"$build/uirc" "$@" && echo '// not quite the same text'
END

# When the kernel returns, it spins for another 15% of the time that it took.
cat > "$scratch/dawdle.c" << 'END'
static unsigned long long now(void) {
#ifdef __aarch64__
    return __builtin_arm_rsr64("cntvct_el0");
#else
    return __builtin_readcyclecounter();
#endif
}
static void dawdle(const unsigned long long *start) {
    for (unsigned long long end = *start + (now() - *start) * 115 / 100; now() < end;) {}
}
END
cat > "$scratch/slower" << 'END'
#!/bin/sh
cat "$scratch/dawdle.c"
"$build/uirc" "$@" |
    sed 's/^void kernel(.*{$/& __attribute__((cleanup(dawdle))) unsigned long long start = now();/'
END
chmod +x "$scratch/same" "$scratch/slower"

# Prints the value of a key of the one test in the last grade.
field() {
    sed -n "s/^[[:space:]]*\"$1\":[[:space:]]*\"\{0,1\}\([^\",]*\).*/\1/p" "$scratch/grade.json"
}

# Takes a title, a compiler, a number of runs, and a pattern for the outcomes that are right.
series() {
    local right=0
    echo "$1"
    for ((run = 0; run < $3; run++)); do
        local kernel=${kernels[run % ${#kernels[@]}]} band outcome
        "$build/uirlab" grade --week 6 --compiler "$scratch/$2" -k "${kernel#tests/}" --json - \
            > "$scratch/grade.json" 2> "$scratch/errors" || [[ -s $scratch/grade.json ]] ||
            { cat "$scratch/errors" >&2; exit 2; }
        band=$(field band)
        outcome=${band:+band $band}
        outcome=${outcome:-$(field status)}
        printf '  %-20s %-14s ratio %.3f, %3d turns, %3d disturbed\n' "$(basename "$kernel" .uir)" \
            "$outcome" "$(field ratio)" "$(field samples)" "$(field disturbed)"
        [[ ! $outcome =~ ^($4)$ ]] || right=$((right + 1))
    done
    printf '  %d of %d were %s\n\n' "$right" "$3" "${4/|/ or }"
}

series "The reference against itself" same "$runs" "band 1"
series "A kernel made 15% slower" slower "$runs" "band 2"

for ((loop = 0; loop < 2 * $(getconf _NPROCESSORS_ONLN); loop++)); do
    sh -c 'while kill -0 "$0" 2> /dev/null; do :; done' $$ & # it ends even if we are killed
    load+=($!)
done
series "The reference against itself, beside ${#load[@]} busy loops" same "$loaded_runs" \
    "band 1|inconclusive"
