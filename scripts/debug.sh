# shellcheck shell=bash disable=SC2034
# Builds under sanitizers, the fuzzer and Tracy. Source it after common.sh, which reads the variables that are set here.

: "${root:?}"

# Builds into build/NAME with Clang. usage: build_sanitized NAME SANITIZERS TARGET...
build_sanitized() {
    local clang
    toolchain=$(environment environment.yml) || exit 1
    clang=$(environment environment-debug.yml) || exit 1
    local flags="--no-default-config --target=x86_64-conda-linux-gnu --gcc-toolchain=$toolchain"
    build="$root/build/$1"
    # The usual build and the linters are the judges of warnings.
    build_options=(-DUNMOOR_SANITIZE="$2" -DUNMOOR_INSTALL=OFF -DCMAKE_CXX_COMPILER="$clang/bin/clang++"
        -DCMAKE_CXX_FLAGS="$flags --sysroot=$toolchain/x86_64-conda-linux-gnu/sysroot -w"
        -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON)
    build_targets "${@:3}"
    export ASAN_SYMBOLIZER_PATH="$clang/bin/llvm-symbolizer" UBSAN_OPTIONS=print_stacktrace=1
    export TSAN_OPTIONS="halt_on_error=1 external_symbolizer_path=$ASAN_SYMBOLIZER_PATH"
}

# Runs all tests but those that draw, since the graphics driver is not ours to check.
# usage: test_sanitized NAME SANITIZERS [CTEST_ARGUMENT...]
test_sanitized() {
    build_sanitized "$1" "$2" all
    run_tests --exclude-regex '^(RealWindow|ReloadWindow|TwoWindows|BuildsWindow|Pictures|Scenery|Browser)' "${@:3}"
}

# What each target finds stays in build/fuzz/NAME, beside the inputs that it has learnt. usage: fuzz [SECONDS [NAME...]]
fuzz() {
    local seconds=${1:-600} names=("${@:2}")
    [[ "$seconds" =~ ^[1-9][0-9]*$ ]] || die "usage: ./check --fuzz [SECONDS [TARGET...]]"
    build_sanitized fuzz address,undefined,fuzzer-no-link unmoor-fuzz
    ((${#names[@]})) || mapfile -t names < <("$build/bin/unmoor-fuzz")
    printf '%s\n' "${names[@]}" | xargs -d '\n' -P "$(nproc)" -n 1 "$root/scripts/fuzz-target.sh" "$build" "$seconds" ||
        die "the fuzzer found problems"
}

build_with_tracy() {
    local tracy
    tracy=$(environment environment-debug.yml) || exit 1
    build="$root/build/tracy"
    build_options=(-DUNMOOR_TRACY=ON -DUNMOOR_TESTS=OFF -DUNMOOR_INSTALL=OFF -DTracy_ROOT="$tracy")
    build_targets unmoor unmoor-server
}
