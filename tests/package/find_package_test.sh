#!/usr/bin/env bash
# Installs, moves the prefix, and builds the installed example against it.
# shellcheck source=tests/package/support.sh
source "$(dirname "$0")/support.sh"

"$cmake" --install "$build" --prefix "$scratch/first" >install.log 2>&1 || fail "it cannot be installed"
mv first moved
if grep -h '#include' moved/include/unmoor/* | grep -vE '<[a-z_]+>|"unmoor/[a-z_]+\.hpp"'; then
    fail "a public header includes more than its like and the standard library"
fi

if [[ "$(setting UNMOOR_BUNDLE)" == ON ]]; then
    build_example moved/share/unmoor/examples/embed -DCMAKE_PREFIX_PATH="$scratch/moved"
    hide_origins
else
    build_example moved/share/unmoor/examples/embed -DCMAKE_PREFIX_PATH="$scratch/moved;$(setting CMAKE_PREFIX_PATH)"
fi
example_floats

rm -r moved/share/unmoor/data
if "${as_player[@]}" example/floating-crate 2>crate.log; then fail "it ran on data other than that installed"; fi
grep -qF "or in $scratch/moved/share/unmoor/data" crate.log || fail "it does not say where its data should be"
