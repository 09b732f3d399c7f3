#!/usr/bin/env bash
# Times `ergodic analyse` beside awk summing the same columns of the same file.
# Usage: analyse.sh ERGODIC [LINES]
# shellcheck disable=SC2016
set -euo pipefail
export LC_ALL=C

ergodic=$1
lines=${2:-10000000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The least processor time of three runs.
seconds() {
    local TIMEFORMAT='%U %S'
    for _ in 1 2 3; do
        { time "$@" >/dev/null; } 2>&1
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
}

# The peak resident size in kB, from GNU time.
peak() {
    { env time -f %M "$ergodic" analyse "$1" >/dev/null; } 2>&1
}

# Takes a name, the format of a row of up to three values, awk's separator and awk's sum.
compare() {
    awk -v lines="$lines" -v format="$2\n" 'BEGIN {
        for (i = 1; i <= lines; i++) { x = 0.9 * x + rand() - 0.5; printf format, x, x * x, i }
    }' >"$work/long"
    head -n $((lines / 100)) "$work/long" >"$work/short"
    awk -v name="$1" -v ours="$(seconds "$ergodic" analyse "$work/long")" \
        -v theirs="$(seconds awk -F "$3" "{ $4 } END { print a, b, c }" "$work/long")" \
        -v short="$(peak "$work/short")" -v long="$(peak "$work/long")" 'BEGIN {
        printf "%-24s %9.2f %7.2f %6.2f %9d %9d\n", name, ours, theirs, ours / theirs, short, long
    }'
}

echo "$lines lines; the target is a ratio of 1.5 at most"
printf '%-24s %9s %7s %6s %9s %9s\n' file 'analyse s' 'awk s' ratio 'kB at 1%' 'kB at all'
compare 'small whole numbers' '%.0f' ' ' 'a += $1'
compare 'six figures' '%g' ' ' 'a += $1'
compare 'seventeen figures' '%.17g' ' ' 'a += $1'
compare 'three columns, spaces' '%.8e %.8e %d' ' ' 'a += $1; b += $2; c += $3'
compare 'three columns, CSV' '%.17g,%.17g,%d' , 'a += $1; b += $2; c += $3'
