# Sourced by the scripts that run many checks. It times each, and lets some run in the background.

# Runs a command, and says how long it took. Under `set -e`, one that fails ends the script.
step() {
    local began=$SECONDS title="$*"
    echo "== $title"
    "$@"
    echo "-- $((SECONDS - began)) s: ${title:0:100}"
}

background_jobs=()
background_logs=$(mktemp -d)

# Starts a command on the processor time that the steps leave, and holds its output for `finish`.
beside() {
    # A process group of its own, so that a failure can stop all that the command has started.
    set -m
    (
        set +m
        renice -n 10 -p "$BASHPID" >/dev/null
        step "$@"
    ) </dev/null >"$background_logs/${#background_jobs[@]}" 2>&1 &
    set +m
    background_jobs+=($!)
}

# Waits for all that `beside` has started, in order, and fails at the first that did.
finish() {
    local index status=0
    for index in "${!background_jobs[@]}"; do
        wait "${background_jobs[index]}" || status=$?
        unset "background_jobs[index]"
        cat "$background_logs/$index"
        ((status == 0)) || return "$status"
    done
}

stop_background() {
    local job
    for job in "${background_jobs[@]}"; do
        kill -- "-$job" 2>/dev/null || true
    done
    rm -rf "$background_logs"
}
trap stop_background EXIT
