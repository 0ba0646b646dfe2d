# shellcheck shell=bash
# What the packaging tests share. Their first argument is the build folder, and they work in a scratch folder.
set -euo pipefail

build=$(readlink -f "$1")
setting() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}
project=$(setting unmoor_SOURCE_DIR)
cmake=$(setting CMAKE_COMMAND)
compiler=$(setting CMAKE_CXX_COMPILER)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; wait; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    tail -n 30 "$scratch"/*.log >&2 || true
    exit 1
}

# usage: until_logged PROCESS FILE PATTERN    The limit only keeps a broken test from hanging.
until_logged() {
    local limit=$((SECONDS + 120))
    until grep -qsE "$3" "$2"; do
        { kill -0 "$1" 2>/dev/null && ((SECONDS < limit)); } || fail "$2 never said: $3"
        sleep 0.1
    done
}

# The checkout, and the conda environment if there is one.
origins=("$build" "$project")
[[ ! -d "${compiler%/bin/*}/conda-meta" ]] || origins+=("${compiler%/bin/*}")

# A prefix for commands. It gives them a home of their own, no audio device and none of our variables.
as_player=(env -i PATH=/usr/bin:/bin "HOME=$scratch/home" ALSOFT_DRIVERS=wave UNMOOR_LOG=debug)

# Has `as_player` also lay empty folders over the origins, in a mount namespace of its own.
hide_origins() {
    # shellcheck disable=SC2016
    local hiding=(unshare --map-root-user --mount sh -ec
        'while [ "$1" != -- ]; do mount -t tmpfs none "$1"; shift; done; shift; exec "$@"' sh "${origins[@]}" --)
    if "${hiding[@]}" test ! -e "$project/data" -a -d "$scratch" 2>/dev/null; then
        as_player=("${hiding[@]}" "${as_player[@]}")
        echo "Hidden: ${origins[*]}"
    else
        echo "Nothing can be hidden here, so only what is loaded is checked."
    fi
    stands_alone=true
}
stands_alone=false

# usage: stop_cleanly PROCESS
stop_cleanly() {
    local origin
    for origin in "${origins[@]}"; do
        if $stands_alone && grep -F " $origin/" "/proc/$1/maps"; then fail "it has loaded files from $origin"; fi
    done
    kill -TERM "$1"
    wait "$1" || fail "it ended with status $?"
}

# Unpacks into a folder with a space in its name, and sets $unpacked.
unpack_tarball() {
    unpacked="$scratch/some where"
    mkdir "$unpacked"
    tar -xzf "$build/tests/package/unmoor.tar.gz" -C "$unpacked" --strip-components=1
}

# usage: serves COMMAND...    A bot joins over TLS, and the world is sound afterwards.
serves() {
    "${as_player[@]}" "$@" serve served --bind 127.0.0.1 --port 0 --generator flat </dev/null >serve.log 2>&1 &
    local server=$! address
    until_logged "$server" serve.log 'listening on'
    address=$(grep -oEm1 '127\.0\.0\.1:[0-9]+' serve.log)
    "${as_player[@]}" "$@" bots "$address" --count 1 --seconds 1 --json >bots.log 2>&1 || fail "the bot failed"
    grep -qE '"connected": ?1\b' bots.log || fail "the bot did not stay connected"
    stop_cleanly "$server"
    "${as_player[@]}" "$@" verify served >verify.log 2>&1 || fail "the served world is not sound"
}

# A Sponge schematic of 7 x 2 x 5 planks, uncompressed.
raft() {
    printf '\x0a\x00\x09Schematic\x03\x00\x07Version\x00\x00\x00\x02'
    printf '\x02\x00\x05Width\x00\x07\x02\x00\x06Height\x00\x02\x02\x00\x06Length\x00\x05'
    printf '\x0a\x00\x07Palette\x03\x00\x14minecraft:oak_planks\x00\x00\x00\x00\x00'
    printf '\x07\x00\x09BlockData\x00\x00\x00\x46'
    head -c 70 /dev/zero
    printf '\x00'
}

# usage: launches COMMAND...    The player comes to stand on a raft, in a real window.
launches() {
    command -v Xvfb >/dev/null || {
        echo "this needs Xvfb"
        exit 77
    }
    Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset >display 2>xvfb.log &
    until_logged $! display '^[0-9]+$'
    raft >raft.schem
    "${as_player[@]}" "DISPLAY=:$(cat display)" "$@" launch raft.schem >launch.log 2>&1 &
    local game=$!
    until_logged "$game" launch.log 'client: .*(standing.*in build 1|in build 1.*standing)'
    stop_cleanly "$game"
    [[ -s home/.local/share/unmoor/worlds/raft/world.sqlite ]] || fail "the world is not among the player's"
}

# usage: build_example SOURCE CMAKE-ARGUMENTS...
build_example() {
    "$cmake" -S "$1" -B example -G "$(setting CMAKE_GENERATOR)" -DCMAKE_MAKE_PROGRAM="$(setting CMAKE_MAKE_PROGRAM)" \
        -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >example.log 2>&1 ||
        fail "the example cannot be configured"
    "$cmake" --build example --parallel "$(nproc)" >>example.log 2>&1 || fail "the example cannot be built"
    grep '"command".*floating_crate' example/compile_commands.json >flags.log
    if grep -E -- ' -(W[a-z]|march|mavx|f(p|no)|DJPH|DSPDLOG|I\S*/include/[a-z])' flags.log; then
        fail "the engine's own flags have reached the example"
    fi
}

# 4 x 2 x 4 blocks at 200 kg/m³, half under.
example_floats() {
    "${as_player[@]}" example/floating-crate >crate.log 2>&1 || fail "the example failed"
    grep -q 'it has settled' crate.log || fail "the kind was not told of its events"
    grep -q 'weighs 6400 kg, is 2 m high, and floats 1.0 m deep' crate.log || fail "the crate does not float half under"
}
