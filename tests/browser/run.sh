#!/usr/bin/env bash
# Runs one file of the browser's tests, or its benchmark, and first installs the library that drives Chromium.
# usage: run.sh FILE [FOLDER_OF_THE_PROGRAMS]
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

export UNMOOR_PROGRAMS="${2:-$build/bin}"
if [[ ! -e "$UNMOOR_PROGRAMS/../share/unmoor/web/index.html" ]]; then
    echo "Skipped: the browser's client has not been built"
    exit 0
fi
if ! UNMOOR_CHROMIUM=$(command -v "${UNMOOR_CHROMIUM:-chromium}") || ! command -v Xvfb >/dev/null; then
    echo "Skipped: this needs chromium and Xvfb"
    exit 0
fi
export UNMOOR_CHROMIUM
PATH="$(environment environment-web.yml)/bin:$PATH"
(
    flock 9
    [[ "$here/node_modules/.package-lock.json" -nt "$here/package-lock.json" ]] ||
        npm ci --prefix "$here" --no-audit --no-fund --ignore-scripts
) 9<"$here/package.json"
exec node "$1"
