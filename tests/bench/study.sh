#!/usr/bin/env bash
# Times the full study, figures included, on one thread and on two. Usage: study.sh ERGODIC
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

TIMEFORMAT='%R %U %S'
for threads in 1 2; do
    { time "$1" study "$folder/$threads" --seed 1 --threads $threads >/dev/null 2>&3; } \
        3>&2 2>>"$folder/times"
done
awk 'NR == 1 { print "threads  seconds  processor  speed-up"; alone = $1 }
     { printf "%7d  %7.1f  %9.1f  %8.2f\n", NR, $1, $2 + $3, alone / $1 }' "$folder/times"
