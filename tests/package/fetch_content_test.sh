#!/usr/bin/env bash
# Builds the example with the engine fetched from the checkout's last commit.
# shellcheck source=tests/package/support.sh
source "$(dirname "$0")/support.sh"

cp -r "$project/examples/embed" source
export CCACHE_BASEDIR=$scratch
build_example source -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$(setting CMAKE_PREFIX_PATH)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(setting CMAKE_CXX_COMPILER_LAUNCHER)" \
    -DUNMOOR_GIT="file://$project" -DUNMOOR_GIT_TAG="$(git -C "$project" rev-parse HEAD)"
if grep -E '^(UNMOOR_)?(SDL3|OpenAL|GTest|OPENSSL|CLI11|epoxy|freetype|lua|FONT)[_:]' example/CMakeCache.txt; then
    fail "the engine has looked for libraries that it does not need"
fi
example_floats
