#!/bin/sh
# Runs every command of an installed program from an empty folder. Usage: installed.sh ERGODIC
set -eu
ergodic=$1
work=$(mktemp -d)
trap 'tmux -S "$work/tmux" kill-server 2>/dev/null || :; rm -rf "$work"' EXIT
cd "$work"

"$ergodic" --version | grep -q '^ergodic '
for model in ising walk passage cftp perfect integrate; do
    "$ergodic" run $model --steps 200 --seed 1 --series $model.csv | grep -q ',1,200,'
    "$ergodic" analyse $model.csv | grep -q '^,200,'
done
"$ergodic" study figures --quick >/dev/null
test "$(find figures -name 'figure-*.png' | wc -l)" -eq 9
"$ergodic" completions bash | grep -q ergodic
"$ergodic" lesson --list | grep -q '^thermalisation '

# shows TEXT ARGUMENT...: the screen that they open shows the text within ten seconds.
shows() {
    text=$1
    shift
    tmux -S tmux -f /dev/null new-session -d -s "$text" -x 80 -y 24 "$ergodic" "$@"
    for _ in $(seq 100); do
        tmux -S tmux capture-pane -p -t "$text" | grep -q "$text" && return
        sleep 0.1
    done
    echo "installed.sh: ergodic $* did not show '$text'" >&2
    exit 1
}
shows Metropolis ising
shows Thermalisation lesson thermalisation
shows Predict lesson "${ergodic%/bin/*}"/share/ergodic/lessons/01-*.lesson
echo "$ergodic works"
