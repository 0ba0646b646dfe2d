#!/usr/bin/env bash
# Brings data/locale and data/game/locale up to date with the source, and prints what is left to translate. It needs gettext.
# usage: update-catalogues.sh [UNMOOR_SERVER]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
server=${1:-$root/build/release/bin/unmoor-server}
status=0

# usage: update SOURCES TEMPLATE
update() {
    local fresh merged catalogue
    fresh=$("$server" messages "$1")
    printf '%s\n' "$fresh" >"$2"
    for catalogue in "${2%/*}"/*.po; do
        # Untranslated entries go, so that their translations can simply be appended.
        merged=$(msgmerge --quiet --no-fuzzy-matching --no-wrap "$catalogue" "$2" |
            msgattrib --no-obsolete --translated --no-wrap)
        printf '%s\n' "$merged" >"$catalogue"
        "$server" messages "$1" --check "$catalogue" || status=1
    done
}

update "$root" "$root/data/locale/unmoor.pot"
update "$root/data/game" "$root/data/game/locale/game.pot"
exit $status
