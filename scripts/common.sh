# shellcheck shell=bash
# What the other scripts share. All of them run from the top of the checkout.

say() {
    printf 'dev: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# The project's own files that pass find's tests, each ending in a NUL.
sources() {
    find . \( -name node_modules -o -name .git -o -name .cache -o -path ./build \) -prune \
        -o -type f \( "$@" \) -print0
}

c_sources() {
    sources -name '*.c' -o -name '*.h'
}
