# How the scripts here begin. Each takes the build folder as its first argument, runs in the top
# folder of the course, and has a scratch folder with an empty cache in it.

set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."
build=$(realpath "${1:-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export build scratch UIRLAB_CACHE=$scratch/cache

native=-march=native
[[ $(uname -m) == x86_64 ]] || native=-mcpu=native

# record NAME COMMAND...: runs the command, which must succeed, and keeps its seconds under NAME.
record() {
    local start=$EPOCHREALTIME
    "${@:2}" > "$scratch/output" 2>&1 || { cat "$scratch/output" >&2; exit 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }" >> "$scratch/$1.seconds"
}

median() {
    sort -g "$scratch/$1.seconds" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# Writes 1,000 programs to $scratch/tests, which $idle_compiler passes. The comment is for lit.
idle_compiler=$(type -P true)
write_trivial_tests() {
    mkdir "$scratch/tests"
    for number in $(seq 1000); do
        printf '# RUN: %s run %%s\n%%a = add %d 0\n%%t = assert %%a %d\n' \
            "$idle_compiler" "$number" "$number" > "$scratch/tests/$number.uir"
    done
}
