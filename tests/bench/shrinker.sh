#!/usr/bin/env bash
# Fuzzes each planted bug, and prints whether random programs find it and how small its test gets.
# Fails if any saved test has more than ten lines. Bugs that only hang or eat memory are passed over.
#
# usage: tests/bench/shrinker.sh [BUILD [WEEKS [COUNT [BUG...]]]]     e.g. build "1 2" 56

source "$(dirname "$0")/common.sh"
uirlab=$build/uirlab
weeks=${2:-1 2 3}
count=${3:-24}
chosen=" ${*:4} "
most_lines=10

# Prints "NAME CAUGHT_BY" for each bug of a week.
list_bugs() {
    grep -oE '"(name|caught_by)": *"[^"\\]*"' "$(printf 'tests/week%02d' "$1")"-*/bugs.json |
        cut -d '"' -f 4 | paste -d ' ' - -
}

runs_away() {
    [[ $2 != exercise/* ]] || return 1
    local report
    report=$("$uirlab" grade "$scratch/bug" --week "$1" -k "$2.uir" --time-limit 2 --json - || true)
    grep -qE '"status":\s*"(timeout|memory|output_limit)"' <<< "$report"
}

found=0 missed=0 skipped=0 long=0
for week in $weeks; do
    while read -r name caught_by; do
        [[ $chosen == "  " || $chosen == *" $name "* ]] || continue
        rm -rf "$scratch/bug"
        "$uirlab" course plant "$week" "$name" "$scratch/bug" > /dev/null
        printf '%s  %-40s' "$week" "$name"
        if runs_away "$week" "$caught_by" 2> /dev/null; then
            echo "skipped: it runs away"
            skipped=$((skipped + 1))
            continue
        fi
        status=0
        "$uirlab" fuzz "$scratch/bug" --week "$week" --seed 1 --count "$count" \
            > "$scratch/report" 2>&1 || status=$?
        saved=("$scratch"/bug/tests/*/*.uir)
        if ((status == 0)); then
            echo "not found"
            missed=$((missed + 1))
        elif ((status == 1)) && [[ -f ${saved[0]} ]]; then
            lines=$(grep -cvE '^\s*(#|$)' "${saved[0]}" || true)
            echo "found: $lines lines"
            found=$((found + 1))
            if ((lines > most_lines)); then
                long=$((long + 1))
                cat "$scratch/report"
            fi
        else
            cat "$scratch/report"
            exit 2
        fi
    done < <(list_bugs "$week")
done

echo "$count programs each: $found found, $missed not found, $skipped skipped;" \
    "$long over $most_lines lines"
((found + missed + skipped > 0 && long == 0))
