#!/usr/bin/env bash
# Grades a class with `--slurm` on a real one-node Slurm, which this starts on loopback with a key
# and ports of its own, and compares the gradebook with one made without Slurm.
#
# usage: tests/toolkit/class/slurm.sh [BUILD]

set -euo pipefail
build=$(realpath "${1:-build}")
PATH=$build:$PATH:/usr/sbin
for tool in slurmctld slurmd sbatch munged ss; do
    command -v $tool >/dev/null ||
        { echo "skipped: the test of --slurm needs slurm-wlm, munge and iproute2"; exit 0; }
done

# Slurm listens at the address of the machine's name, so that name must mean loopback.
if [[ $(getent ahostsv4 "$(hostname)" | head -1) != 127.* ]]; then
    unshare --uts true 2>/dev/null ||
        { echo "skipped: Slurm cannot be kept to loopback, since $(hostname) is not there"; exit 0; }
    exec unshare --uts bash -c 'hostname localhost && exec bash "$@"' - "$0" "$@"
fi

work=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
fail() { echo "--slurm: $*" >&2; tail -n 20 "$work"/*.log >&2; exit 1; }
await() {
    for _ in $(seq 600); do eval "$1" >/dev/null 2>&1 && return; sleep 0.1; done
    fail "waited in vain for: $1"
}

chmod 755 "$work"
cd "$work"
mkdir state spool
(umask 077; head -c 128 /dev/urandom > key)
munged --foreground --force --key-file="$work/key" --socket="$work/munge" \
    --pid-file="$work/munge.pid" --seed-file="$work/seed" 2> munge.log &
daemons+=($!)
await "test -S munge"

free_port() {
    local port
    while port=$((20000 + RANDOM % 10000)); [[ $(ss -Hltn "sport = $port") ]]; do :; done
    echo $port
}
host=$(hostname -s)
address=$(getent ahostsv4 "$(hostname)" | awk '{ print $1; exit }')
ports=("$(free_port)" "$(free_port)")
export SLURM_CONF=$work/slurm.conf UIRLAB_COURSE=$work/course UIRLAB_CACHE=$work/cache
cat > slurm.conf <<CONF
ClusterName=trial
SlurmctldHost=$host($address)
SlurmctldPort=${ports[0]}
SlurmdPort=${ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$work/jobs
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=$address CPUs=3 RealMemory=32768
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
slurmctld -D 2> slurmctld.log &
daemons+=($!)
slurmd -D 2> slurmd.log &
daemons+=($!)
await 'test "$(sinfo --noheader --format=%T)" = idle'
for port in "${ports[@]}"; do
    [[ $(ss -Hltn "sport = $port" | awk '{ print $4 }') == 127.* ]] || fail "$port is not on loopback"
done

week=course/tests/week02-trial
mkdir -p $week/{run,timed}
cat > $week/week.json <<'JSON'
{"format": 1, "title": "Trial", "points": {"run": 600, "timed": 400}, "random_tests": {},
 "limits": {"seconds": 600, "memory_mib": 1024, "output_mib": 4, "build_seconds": 60}}
JSON
printf '%s\n' '%a = add 1 2' '%t = assert %a 3' > $week/run/add.uir
printf '%s\n' '%a = add 1 true' '%t = assert %a 3' > $week/run/rejected_add.uir
printf '%s\n' '%a = buffer 1 slot=0 dtype=i32' '%s = store (index %a 0) 5' > $week/timed/five.uir

submit() {
    mkdir -p "class/$1"
    printf '#!/bin/sh\n%s\n' "$2" > "class/$1/compile"
}
runs='if grep -q true "$2"; then echo "$2:1: rejected: a bool" >&2; exit 2; fi'
renders() { echo "[ \$1 = run ] || echo 'void kernel(int *a) { *a = $1; }'"; }
submit 'a $(touch ran) "%j' "$runs; $(renders 5)"
submit b "$runs; $(renders 6)"
submit c "$(renders 5)"
submit d "exec '$build/uirc' \"\$@\""
grade=(uirlab class class --week 2)
out="it's %j; \$(touch ran)"

"${grade[@]}" --out here > here.log 2>&1 || fail "grading without Slurm failed"
[[ $(cut -d, -f3 here/grades.csv | xargs) == "score 1000 600 400 0" ]] || fail "wrong scores"

# The first run is killed while a task is stuck. The second must end that task, and carry on.
submit e "sleep 600"
"${grade[@]}" --out "$out" --slurm > first.log 2>&1 &
first=$!
await 'test $(ls "$out"/private/results-*/ | grep -c "^[0-9a-f]*.json") = 4'
kill -9 $first
wait $first 2>/dev/null || true
[[ $(squeue --noheader) ]] || fail "the stuck task is not running"
rm -r class/e
"${grade[@]}" --out "$out" --slurm --sbatch --partition=all > second.log 2>&1 || fail "it failed"
grep -q "Results reused: 4" second.log || fail "it did not carry on"
grep -q "were confined by" second.log || fail "the tasks were not confined"
cmp here/grades.csv "$out/grades.csv" || fail "the gradebooks differ"
[[ -z $(squeue --noheader) && -z $(find . -name ran) ]] || fail "something was left behind"
[[ $(grep -c "JobState=COMPLETED.*ProcCnt=1 .*ArrayTaskId" jobs) == 4 ]] || fail "$(cat jobs)"
[[ $(grep -c "JobState=COMPLETED.*ProcCnt=3 .*ArrayTaskId" jobs) == 3 ]] ||
    fail "kernels were not timed with the node to themselves: $(cat jobs)"

mkdir class/b/tests
printf '%s\n' '%a = add 4 5' '%t = assert %a 9' > class/b/tests/nine.uir
printf '%s\n' '%a = add 4 true' '%t = assert %a 9' > class/b/tests/rejected_nine.uir
pool=(uirlab pool class --week 2 --bug-points 0)
before=$(wc -l < jobs)
"${pool[@]}" --out pool-here > fourth.log 2>&1 &&
    "${pool[@]}" --out pool-there --slurm > fifth.log 2>&1 || fail "a pool failed"
grep -q '^b,b,50,50,graded,2,0,1,' pool-there/pool.csv || fail "$(cat pool-there/pool.csv)"
cmp pool-{here,there}/pool.csv || fail "the pools' scores differ"
await "(( \$(wc -l < jobs) == $before + 4 ))"

"${grade[@]}" --out other --slurm --sbatch --partition=none > third.log 2>&1 && fail "no error"
grep -q "sbatch failed.*partition" third.log || fail "sbatch's complaint was lost"
echo "--slurm gives the same gradebook and pool, and times kernels with the node to themselves."
