#!/usr/bin/env bash
# Brings data/locale up to date with the source, and prints what is left to translate. It needs gettext.
# usage: update-catalogues.sh [UNMOOR_SERVER]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
server=${1:-$root/build/release/bin/unmoor-server}
template=$root/data/locale/unmoor.pot
fresh=$("$server" messages "$root")
printf '%s\n' "$fresh" >"$template"
status=0
for catalogue in "$root"/data/locale/*.po; do
    # Untranslated entries go, so that their translations can simply be appended.
    merged=$(msgmerge --quiet --no-fuzzy-matching --no-wrap "$catalogue" "$template" |
        msgattrib --no-obsolete --translated --no-wrap)
    printf '%s\n' "$merged" >"$catalogue"
    "$server" messages "$root" --check "$catalogue" || status=1
done
exit $status
