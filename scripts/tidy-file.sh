#!/usr/bin/env bash
# Runs clang-tidy on one file, unless it has passed with this content, these headers and these settings.
# usage: tidy-file.sh TOOLCHAIN LINTERS DATABASE VERDICTS CHECKS FILE    (from the project's root)
# CHECKS is added to those of .clang-tidy. TOOLCHAIN is that of the programs, or Emscripten.
set -euo pipefail
toolchain=$1 linters=$2 database=$3 verdicts=$4 checks=$5 file=$6

# The file and the project's files that it includes, however indirectly.
sources() {
    awk -v first="$file" 'BEGIN {
        queue[count = 1] = first
        for (at = 1; at <= count; ++at) {
            found = 0
            while ((getline line <queue[at]) > 0) {
                found = 1
                if (line !~ /^#include "/ || split(line, part, "\"") < 3 || seen[part[2]]++) continue
                if (part[2] ~ /^\//) {
                    queue[++count] = part[2]
                } else {
                    queue[++count] = "src/" part[2]
                    queue[++count] = "tests/" part[2]
                    queue[++count] = "include/" part[2]
                }
            }
            close(queue[at])
            # A file that joins a folder names its parts by paths that differ between checkouts.
            if (found && queue[at] !~ /\.cxx$/) print queue[at]
        }
    }'
}

key=$({
    echo "$toolchain $linters $checks ${file#"$PWD/"}"
    cat .clang-tidy "$0" CMakeLists.txt cmake/*.cmake
    sources | xargs -r -d '\n' cat
} | sha256sum | cut -c1-32)
[[ ! -e "$verdicts/$key" ]] || exit 0

if [[ -e "$toolchain/bin/em++" ]]; then
    sysroot=$(echo "$toolchain"/lib/emscripten-*/cache/sysroot)
    target=(--target=wasm32-unknown-emscripten --sysroot="$sysroot" -isystem"$sysroot/include/c++/v1"
        -Xclang -iwithsysroot/include/compat -DEMSCRIPTEN -D__EMSCRIPTEN_SHARED_MEMORY__)
else
    target=(--target=x86_64-conda-linux-gnu --gcc-toolchain="$toolchain"
        --sysroot="$toolchain/x86_64-conda-linux-gnu/sysroot")
fi
"$linters/bin/clang-tidy" --quiet -p "$database" --config-file=.clang-tidy --checks="$checks" \
    --extra-arg=--no-default-config "${target[@]/#/--extra-arg=}" --extra-arg=-Wno-unknown-warning-option \
    "$file" 2> >(grep -v 'warnings\? generated' >&2)
touch "$verdicts/$key"
