# shellcheck shell=bash
# The checks. Those that only read the sources use whatever processor time the others leave.

STATIC_PARTS=(format shell lua web harness tidy)
RUNNING_PARTS=(unit cluster release browser chaos)
EXTRA_PARTS=(long) # run only when named
TEST_LOGS=build/check/logs

part_format() {
    c_sources | xargs -0 clang-format --dry-run --Werror
}

part_shell() {
    sources -name '*.sh' -o -name run -o -name dev -o -path './packaging/debian/*' |
        xargs -0 shellcheck --external-sources
}

part_lua() {
    sources -name '*.lua' | xargs -0 luacheck --quiet --no-color

    local luals=.cache/luals/bin/lua-language-server
    if has lua-language-server; then
        luals=lua-language-server
    elif [[ ! -x $luals ]] && has micromamba; then
        say "installing lua-language-server into .cache/luals, with micromamba"
        micromamba create -y -q -p "$PWD/.cache/luals" -c conda-forge lua-language-server
    elif [[ ! -x $luals ]]; then
        say "SKIPPED the check of Lua's types: it needs lua-language-server, or micromamba to get it"
        return
    fi
    $luals --check examples --checklevel Warning --check_format pretty \
        --logpath "$PWD/.cache/luals-log" --metapath "$PWD/.cache/luals-meta" | tr '\r' '\n' |
        sed -E '/^[[:space:]]*$|^Initializing|^[>=]+ [0-9]+\//d'
}

part_web() {
    local script
    for script in lint check test; do
        npm --prefix web run --silent $script
    done
}

part_harness() {
    need_modules tests/bench/peer # for its types
    npm --prefix tests run --silent lint
    npm --prefix tests run --silent lint:pages
    npm --prefix tests run --silent check
    tests/node_modules/.bin/tsc -p tests/bench/peer
}

# tidy [OPTION...]: runs clang-tidy on the files named on standard input. Each has a process of its
# own: given several, the analyzer now and then takes another call for va_start (LLVM bug 41311).
tidy() {
    xargs -0 -n 1 -P "$(cores)" clang-tidy -p build/check --quiet "$@" 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

part_tidy() {
    sources -name '*.c' ! -path './tests/*' | tidy
    # The analyzer looks for faults on paths that may never run. A test's all do, under ASan.
    sources -name '*.c' -path './tests/*' | tidy --checks='-clang-analyzer-*'
}

part_build() {
    cmake --build build/check
    build_web
}

part_unit() {
    ctest --test-dir build/check --parallel "$(cores)" --output-on-failure --no-tests=error
    # ctest shows nothing of a program that passed, not even the cases that it skipped.
    grep -E 'SKIPPED|was not run' build/check/Testing/Temporary/LastTest.log || true
}

part_cluster() {
    npm --prefix tests run --silent test:cluster
}

part_release() {
    build_earlier_releases
    npm --prefix tests run --silent test:release
}

part_browser() {
    npm --prefix tests run --silent test:browser
}

part_long() {
    npm --prefix tests run --silent test:long
}

part_chaos() {
    PARLOR_BIN=$PWD/build/check/bin npm --prefix tests run --silent chaos -- --short --seed 401951
    PARLOR_BIN=$PWD/build/check/bin npm --prefix tests run --silent chaos -- --short --seed 1 --shards \
        --only move-slots,add-and-remove-shard,planned-failover,kill-primary,shard-freezes,shard-flushed,kill-node
}

# run_part NAME: notes how it went in NAME.result, and never fails itself.
run_part() {
    local began=$SECONDS status
    printf '\n== %s\n' "$1"
    # Bash ignores -e in anything whose status is being tested, hence no `if` or `||` here.
    set +e
    (
        set -e
        "part_$1"
    )
    status=$?
    set -e
    echo "$status $((SECONDS - began))" >"$TEST_LOGS/$1.result"
}

part_passed() {
    [[ -f $TEST_LOGS/$1.result && $(<"$TEST_LOGS/$1.result") == "0 "* ]]
}

report_parts() {
    local part seconds verdict failed=0
    printf '\n'
    for part in "$@"; do
        verdict=FAILED seconds=0
        if [[ -f $TEST_LOGS/$part.result ]]; then
            read -r _ seconds <"$TEST_LOGS/$part.result"
        else
            verdict="not run"
        fi
        if part_passed "$part"; then verdict=ok; else failed=$((failed + 1)); fi
        printf '%-8s %-7s %4d s\n' "$part" "$verdict" "$seconds"
    done
    printf '%-16s %4d s\n' "in all" "$SECONDS"
    printf 'parts: %d passed, %d failed\n' $(($# - failed)) $failed
    ((failed == 0))
}

test_compose() {
    docker compose version >/dev/null 2>&1 || fail "this test needs Docker, with Compose 2 or later"
    docker info >/dev/null 2>&1 || fail "Docker's engine does not answer; start it, or join its group"
    need_packages nodejs npm:npm
    need_modules tests
    npm --prefix tests run --silent test:compose
}

run_tests() {
    if [[ $* == compose ]]; then
        test_compose
        return
    fi
    (($#)) || set -- "${STATIC_PARTS[@]}" "${RUNNING_PARTS[@]}"
    local part static=() running=()
    for part in "$@"; do
        if [[ " ${STATIC_PARTS[*]} " == *" $part "* ]]; then
            static+=("$part")
        elif [[ " ${RUNNING_PARTS[*]} ${EXTRA_PARTS[*]} " == *" $part "* ]]; then
            running+=("$part")
        else
            fail "there is no part \"$part\"; there are: ${STATIC_PARTS[*]} ${RUNNING_PARTS[*]}"
        fi
    done

    prepare_for_tests
    cmake --build build/check --target build.ninja >/dev/null # so that clang-tidy knows new files
    rm -rf $TEST_LOGS
    mkdir -p $TEST_LOGS

    if ((${#running[@]} == 0)); then
        for part in "${static[@]}"; do run_part "$part"; done
        report_parts "${static[@]}"
        return
    fi

    set -m # a process group of its own, so that all of it can be stopped
    (
        renice -n 19 -p $BASHPID >/dev/null
        for part in "${static[@]}"; do run_part "$part"; done
    ) >$TEST_LOGS/static.log 2>&1 </dev/null &
    static_lane=$!
    set +m
    trap 'kill -- -$static_lane 2>/dev/null' EXIT

    run_part build
    if part_passed build; then
        for part in "${running[@]}"; do run_part "$part"; done
    fi
    wait $static_lane
    trap - EXIT
    cat $TEST_LOGS/static.log
    report_parts build "${running[@]}" "${static[@]}"
}
