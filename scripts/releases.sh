# shellcheck shell=bash
# Earlier releases, built from git's history for the tests in tests/release/.

RELEASES=tests/release/releases.txt

# build_earlier_release VERSION COMMIT: its sources go in .cache/releases/COMMIT, and its programs
# in build/bin under that.
build_earlier_release() {
    local version=$1 commit=$2 folder=.cache/releases/$2
    [[ -f $folder/complete ]] && return
    git cat-file -e "$commit^{commit}" 2>/dev/null ||
        fail "release $version is commit $commit, which this checkout's history lacks." \
            "In a shallow clone, run: git fetch --unshallow. An archive has no history: use a clone"

    say "building release $version into $folder, once"
    rm -rf "$folder"
    mkdir -p "$folder"
    git archive "$commit" | tar -x -C "$folder"
    # A release cannot be mended for the warnings of a later compiler, hence -w.
    cmake -S "$folder" -B "$folder/build" -G Ninja --log-level=WARNING \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-w
    cmake --build "$folder/build" --target parlor-node parlor-gateway parlorctl
    touch "$folder/complete"
}

build_earlier_releases() {
    local version commit
    while read -r version commit; do
        build_earlier_release "$version" "$commit" </dev/null
    done < <(grep '^[0-9]' $RELEASES)
}
