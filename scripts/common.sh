# shellcheck shell=bash
# What ./run and ./check share: the toolchain and the build. Source it with $root set to the project.

: "${root:?}"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/unmoor"
build="$root/build/release"
web_build="$root/build/web"
# What CMake is told besides, for a build other than the usual one.
build_options=()

die() {
    echo "unmoor: $*" >&2
    exit 1
}

check_machine() {
    [[ "$(uname -sm)" == "Linux x86_64" ]] || die "this needs x86-64 Linux, and this machine is $(uname -sm)"
    grep -qw avx2 /proc/cpuinfo || die "this needs a processor with AVX2"
}

# Prints the folder of the conda environment that a file describes, and installs it first if it is missing.
# The folder is named after the file's content, so a changed file gets a fresh one.
environment() {
    local file="$root/$1" prefix installer
    prefix="$cache/env-$(sha256sum <"$file" | cut -c1-12)"
    if [[ ! -e "$prefix/.complete" ]]; then
        installer=$(command -v micromamba || command -v mamba || command -v conda) ||
            die "this needs micromamba, mamba or conda on PATH to fetch the compiler and libraries." \
                "micromamba is one file and needs no root: see https://mamba.readthedocs.io, under Installation"
        mkdir -p "$cache"
        (
            flock 9
            [[ ! -e "$prefix/.complete" ]] || exit 0
            echo "Installing $1 into $prefix"
            rm -rf "$prefix"
            # The three installers read an environment file each in their own way, and a list of packages alike.
            mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^  - //p' "$file" | tr -d '\r')
            "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
                "${packages[@]}" && touch "$prefix/.complete"
        ) >&2 9>"$cache/install.lock" || die "could not install $1"
    fi
    echo "$prefix"
}

# Runs a command with the toolchain on PATH. The environment is not activated, since that would inject compiler flags.
with_toolchain() {
    env -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LDFLAGS PATH="$toolchain/bin:$PATH" \
        CCACHE_DIR="$cache/ccache" CCACHE_BASEDIR="$root" CCACHE_NOHASHDIR=1 \
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "$@"
}

# Configures a build folder. Further arguments go to CMake.
configure() {
    with_toolchain cmake -S "$root" -G Ninja --log-level=WARNING \
        -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_PREFIX_PATH="$toolchain" \
        -DCMAKE_CXX_COMPILER="$toolchain/bin/x86_64-conda-linux-gnu-g++" \
        -DCMAKE_CXX_COMPILER_LAUNCHER="$toolchain/bin/ccache" \
        -DUNMOOR_WEB_CLIENT="$web_build/site" \
        -DCMAKE_LINKER_TYPE=MOLD -B "$@"
}

# Builds the named CMake targets. Sets $toolchain to the environment's folder.
build_targets() {
    check_machine
    toolchain=$(environment environment.yml) || exit 1
    local stamp="$build/configured-for" wanted="$toolchain $root${build_options[*]}"
    if [[ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]]; then
        rm -rf "$build"
        configure "$build" "${build_options[@]}" >&2 || die "the build failed"
        echo "$wanted" >"$stamp"
    fi
    with_toolchain cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 || die "the build failed"
}

# Builds the browser's client, where the programs find it. Sets $emscripten to that environment's folder.
build_web() {
    check_machine
    toolchain=$(environment environment.yml) || exit 1
    emscripten=$(environment environment-web.yml) || exit 1
    local stamp="$web_build/configured-for" wanted="$toolchain $emscripten $root"
    if [[ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]]; then
        rm -rf "$web_build"
        configure_web "$web_build" >&2 || die "the build of the browser's client failed"
        echo "$wanted" >"$stamp"
    fi
    with_emscripten cmake --build "$web_build" --parallel "$(nproc)" >&2 || die "the build of the browser's client failed"
}

with_emscripten() {
    with_toolchain env PATH="$emscripten/bin:$toolchain/bin:$PATH" EM_COMPILER_WRAPPER=ccache "$@"
}

# Configures a build folder for the browser. Further arguments go to CMake.
configure_web() {
    with_emscripten emcmake cmake -S "$root" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DUNMOOR_TOOLCHAIN="$toolchain" -B "$@"
}

# Arguments go to ctest.
run_tests() {
    "$toolchain/bin/ctest" --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}
