# shellcheck shell=bash
# The formatter and the linters. Source it after common.sh.

: "${root:?}" "${cache:?}" "${build:?}"

cpp_files() {
    find src tests -name '*.cpp' -o -name '*.hpp' | sort
}

format_sources() {
    local linters
    linters=$(environment environment-lint.yml) || exit 1
    cd "$root" || exit 1
    cpp_files | xargs "$linters/bin/clang-format" -i
}

# usage: tidy LINTERS DATABASE UNITY CHECKS
tidy() {
    # Clang cannot read GCC's precompiled headers, so it gets compile databases of its own.
    configure "$2" -DUNMOOR_UNITY="$3" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >"$build/tidy.log" 2>&1 ||
        die "CMake failed: see $build/tidy.log"
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$2/compile_commands.json" | sort |
        xargs -d '\n' -P "$(nproc)" -n 1 scripts/tidy-file.sh "${toolchain:?}" "$1" "$2" "$cache/tidy" "$4" ||
        die "clang-tidy found problems"
}

lint() { local linters
    linters=$(environment environment-lint.yml) || exit 1
    cd "$root" || exit 1

    echo "clang-format"
    cpp_files | xargs "$linters/bin/clang-format" --dry-run --Werror || die "./check --format mends the layout"

    echo "shellcheck"
    "$linters/bin/shellcheck" --external-sources run check .ci/run scripts/*.sh || die "shellcheck found problems"

    echo "lua-language-server"
    "$linters/bin/lua-language-server" --check="$root/data" --configpath="$root/.luarc.json" --checklevel=Warning \
        --logpath="$build/luals" --metapath="$build/luals/meta" || die "the Lua type check found problems"

    echo "clang-tidy"
    mkdir -p "$cache/tidy"
    # Most of its time goes to the headers that a folder's files share, so it reads them as one.
    tidy "$linters" "$build/tidy" ON ''
    # Each file must also compile alone, and this check sees only the file that it is given.
    tidy "$linters" "$build/tidy-apart" OFF '-*,misc-unused-using-decls'
    echo "Lint passed"
}
