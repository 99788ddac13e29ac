# Runs functions of .ci/run in the background. Each keeps its output in $scratch until it is finished.

declare -A running

step() { printf '\n== %s (at %d s)\n' "$1" $SECONDS; }

# start FUNCTION [NICENESS]. The job gets a process group, so that it can be stopped with all its children.
start() {
    set -m
    (
        [ -z "${2:-}" ] || renice -n "$2" -p $BASHPID >/dev/null
        time "$1"
    ) </dev/null >"$scratch/$1.log" 2>&1 &
    running[$1]=$!
    set +m
}

# For builds, which must not slow down a test that has a time limit.
start_when_idle() { start "$1" 19; }

# Waits for a job and prints its output. It fails if the job did.
finish() {
    local status=0
    wait "${running[$1]}" || status=$?
    unset "running[$1]"
    cat "$scratch/$1.log"
    [ $status = 0 ] || echo "FAILED: $1" >&2
    return $status
}

stop_jobs() {
    for job in "${running[@]}"; do
        kill -- "-$job" 2>/dev/null || true
    done
    wait
}
