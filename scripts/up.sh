# shellcheck shell=bash
# A small cluster on loopback, for as long as the terminal stays open.

UP_DIR=${PARLOR_DEV_DIR:-.cache/up} # Redis's data, and each process's log
declare -A up_pids

# launch NAME COMMAND...: in a session of its own, so that Ctrl-C reaches only this script, which
# stops things in order. Should the script be killed, the kernel stops them instead.
launch() {
    local name=$1
    shift
    : >"$UP_DIR/$name.log"
    setsid setpriv --pdeathsig TERM "$@" >>"$UP_DIR/$name.log" 2>&1 </dev/null &
    up_pids[$name]=$!
}

is_running() {
    [[ -v up_pids[$1] ]] && kill -0 "${up_pids[$1]}" 2>/dev/null
}

# Gateway first and Redis last, so that the nodes can store their rooms.
stop_cluster() {
    trap '' INT TERM HUP
    local name tenths
    for name in gateway node1 node2 redis; do
        is_running $name || continue
        kill -TERM "${up_pids[$name]}"
        kill -CONT "${up_pids[$name]}" 2>/dev/null || true
        for ((tenths = 0; tenths < 150; tenths++)); do
            is_running $name || break
            sleep 0.1
        done
        if is_running $name; then kill -KILL "${up_pids[$name]}"; fi
    done
    wait
}

# await NAME ADVICE COMMAND...: until COMMAND succeeds. Fails if NAME exits or takes too long.
await() {
    local name=$1 advice=$2 deadline=$((SECONDS + 60))
    shift 2
    until "$@"; do
        if ! is_running "$name" || ((SECONDS > deadline)); then
            tail -n 5 "$UP_DIR/$name.log" >&2
            grep -qi 'in use' "$UP_DIR/$name.log" && fail "$name did not start: $advice"
            fail "$name did not start; its log is $UP_DIR/$name.log"
        fi
        sleep 0.1
    done
}

start_redis() {
    local port=${PARLOR_DEV_REDIS_PORT:-6390}
    mkdir -p "$UP_DIR/redis"
    launch redis redis-server --bind 127.0.0.1 --port "$port" --dir "$UP_DIR/redis" \
        --appendonly yes --save '' --maxmemory-policy noeviction --stream-node-max-bytes 512
    await redis "port $port is in use. Free it, or choose another: PARLOR_DEV_REDIS_PORT=$((port + 1)) ./dev up" \
        grep -q 'Ready to accept connections' "$UP_DIR/redis.log"
    export PARLOR_REDIS_URL=redis://127.0.0.1:$port
}

# listening_address NAME: where the gateway says that it listens, if it does.
listening_address() {
    sed -n "/\"event\":\"listening\"/{/\"door\":\"$1\"/s/.*\"address\":\"\([^\"]*\)\".*/\1/p}" \
        "$UP_DIR/gateway.log"
}

gateway_is_ready() {
    local address host status
    address=$(listening_address web)
    [[ $address ]] || return 1
    host=${address%:*}
    status=$( (
        exec 3<>"/dev/tcp/${host//[][]/}/${address##*:}"
        printf 'GET /readyz HTTP/1.0\r\nHost: %s\r\n\r\n' "$address" >&3
        read -r -t 5 line <&3 && echo "$line"
    ) 2>/dev/null)
    [[ $status == *" 200"* ]]
}

announce() {
    local admin telnet
    admin=$(listening_address admin)
    telnet=$(listening_address telnet)
    printf '\nParlor is up. Ctrl-C stops it.\n\n'
    printf '  Play     http://%s\n' "$(listening_address web)"
    [[ -z $telnet ]] || printf '  Telnet   telnet %s %s\n' "${telnet%:*}" "${telnet##*:}"
    [[ -z $admin ]] || printf '  Watch    http://%s, or ./dev ctl top\n' "$admin"
    printf '  Logs     %s\n' "$UP_DIR"
    printf '\nTo see rooms outlive a node, kill -9 %s or %s during a game.\n' \
        "${up_pids[node1]}" "${up_pids[node2]}"
}

# One node may die, since that is worth trying. Anything more ends the run.
watch_cluster() {
    local name
    while true; do
        wait -n 2>/dev/null || true
        for name in "${!up_pids[@]}"; do
            is_running "$name" && continue
            unset "up_pids[$name]"
            if [[ $name != node* ]] || ! { is_running node1 || is_running node2; }; then
                fail "$name has stopped, so the rest stops too; its log is $UP_DIR/$name.log"
            fi
            say "$name has stopped; the other node takes its rooms"
        done
    done
}

up() {
    local bin=${PARLOR_BIN:-build/bin} name
    [[ ${PARLOR_BIN:-} ]] || build_release
    mkdir -p "$UP_DIR"
    exec 9>"$UP_DIR/lock"
    flock -n 9 || fail "./dev up already runs here. Stop it, or set PARLOR_DEV_DIR to another folder"
    trap stop_cluster EXIT
    trap 'exit 0' INT TERM HUP

    if [[ ${PARLOR_REDIS_URL:-} ]]; then
        "$bin/parlorctl" status >/dev/null ||
            fail "start the Redis that PARLOR_REDIS_URL names, or unset it to get a private one"
    else
        need_packages "${RUN_PACKAGES[@]}"
        start_redis
    fi
    (umask 077 && echo "$PARLOR_REDIS_URL" >"$UP_DIR/redis-url")

    for name in node1 node2; do
        PARLOR_LISTEN=127.0.0.1:0 launch $name "$bin/parlor-node"
    done
    # The addresses are read from the log, so the log must have them.
    [[ ${PARLOR_LOG_LEVEL:-} == debug ]] || export PARLOR_LOG_LEVEL=info
    PARLOR_WEB_DIR=${PARLOR_WEB_DIR:-$PWD/build/web} \
        PARLOR_ADMIN_LISTEN=${PARLOR_ADMIN_LISTEN:-127.0.0.1:8090} \
        PARLOR_TELNET_LISTEN=${PARLOR_TELNET_LISTEN:-127.0.0.1:4000} \
        launch gateway "$bin/parlor-gateway"
    await gateway "a port is in use. Free it, or set the variable named above, as in PARLOR_LISTEN=127.0.0.1:8081 ./dev up" \
        cluster_is_ready
    announce
    watch_cluster
}

cluster_is_ready() {
    local name
    for name in node1 node2; do
        is_running $name || await $name "" false
    done
    gateway_is_ready
}

ctl() {
    local program=${PARLOR_BIN:-build/bin}/parlorctl
    [[ -x $program && -f $UP_DIR/redis-url ]] || fail "run ./dev up first"
    program=$(realpath "$program")
    PARLOR_REDIS_URL=$(<"$UP_DIR/redis-url")
    export PARLOR_REDIS_URL
    cd "$PARLOR_CALLER_DIR" && exec "$program" "$@"
}
