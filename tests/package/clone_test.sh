#!/usr/bin/env bash
# Clones the checkout's last commit, and plays it with ./run.
# shellcheck source=tests/package/support.sh
source "$(dirname "$0")/support.sh"

git clone --quiet "file://$project" clone
git -C clone checkout --quiet "$(git -C "$project" rev-parse HEAD)"
clone/run --build-only >build.log 2>&1 || fail "the clone cannot be built"

# The player's home is another, but the toolchain is not installed again.
as_player+=("XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}")
serves clone/run
launches clone/run
