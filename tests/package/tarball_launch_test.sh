#!/usr/bin/env bash
# The game from the tarball opens a window, with the checkout and the toolchain out of sight.
# shellcheck source=tests/package/support.sh
source "$(dirname "$0")/support.sh"

unpack_tarball
hide_origins
# As from a folder on PATH.
ln -s "$unpacked/bin/unmoor" link
launches ./link
