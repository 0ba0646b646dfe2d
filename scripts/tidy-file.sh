#!/usr/bin/env bash
# Runs clang-tidy on one file, unless it has passed with this content, these headers and these settings.
# usage: tidy-file.sh TOOLCHAIN LINTERS BUILD VERDICTS FILE    (from the project's root, after a build)
set -euo pipefail
toolchain=$1 linters=$2 build=$3 verdicts=$4 file=$5

# The project's headers that the compiler read for this file, as Ninja recorded them.
headers() {
    local object
    object=$(grep -F -A1 "\"file\": \"$PWD/$file\"" "$build/compile_commands.json" |
        sed -n 's/.*"output": "\(.*\)".*/\1/p' | head -n 1)
    [[ -n "$object" ]] || { echo "$file is in no CMake target" >&2 && return 1; }
    "$toolchain/bin/ninja" -C "$build" -t deps "${object#"$build/"}" | sed -n 's/^ \+//p' |
        (cd "$build" && xargs -d '\n' realpath -m) | { grep -F -e "$PWD/src/" -e "$PWD/tests/" || true; } | sort -u
}

key=$({
    echo "$toolchain $linters $file"
    cat .clang-tidy "$0" "$file" CMakeLists.txt cmake/*.cmake
    headers | xargs -r -d '\n' cat
} | sha256sum | cut -c1-32)
[[ ! -e "$verdicts/$key" ]] || exit 0

"$linters/bin/clang-tidy" --quiet -p "$build/tidy" --extra-arg=--no-default-config \
    --extra-arg=--target=x86_64-conda-linux-gnu --extra-arg=--gcc-toolchain="$toolchain" \
    --extra-arg=--sysroot="$toolchain/x86_64-conda-linux-gnu/sysroot" --extra-arg=-Wno-unknown-warning-option \
    "$file" 2> >(grep -v 'warnings\? generated' >&2)
touch "$verdicts/$key"
