#!/usr/bin/env bash
# The tarball holds all that it should, and serves with the checkout and the toolchain out of sight.
# shellcheck source=tests/package/support.sh
source "$(dirname "$0")/support.sh"

unpack_tarball
diff -r "$project/data" "$unpacked/share/unmoor/data" || fail "the data differs"
diff -r "$project/examples" "$unpacked/share/unmoor/examples" || fail "the examples differ"
if [[ -e "$build/share/unmoor/web" ]]; then
    diff -r "$build/share/unmoor/web/" "$unpacked/share/unmoor/web" || fail "the browser's client differs"
fi
[[ -z "$(find "$unpacked" -lname '/*' -o -xtype l)" ]] || fail "a link leads out of the tarball"

entry="$unpacked/share/applications/unmoor.desktop"
[[ -x "$unpacked/bin/$(sed -n 's/^Exec=//p' "$entry")" ]] || fail "the desktop entry names no program"
[[ -s "$unpacked/share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$entry").svg" ]] ||
    fail "the desktop entry names no icon"

licences="$unpacked/share/doc/unmoor/licences"
shopt -s nullglob
for library in "$unpacked"/lib/unmoor/*.so*; do
    name=$(basename "${library%%.so*}")
    licence=$(grep -F "\`$name\`" "$licences/README.md" | grep -oE '[a-z0-9-]+\.txt') ||
        fail "$name is bundled, and is not in packaging/licences/README.md"
    [[ -s "$licences/$licence" ]] || fail "$licence is missing"
done

hide_origins
serves "$unpacked/bin/unmoor-server"
