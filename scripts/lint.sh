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

lint() {
    local linters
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
    # It checks each file alone, and clang cannot read GCC's precompiled headers, so it gets its own compile database.
    configure "$build/tidy" -DUNMOOR_UNITY=OFF -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON || die "CMake failed"
    find src tests -name '*.cpp' | sort |
        xargs -P "$(nproc)" -n 1 scripts/tidy-file.sh "${toolchain:?}" "$linters" "$build" "$cache/tidy" ||
        die "clang-tidy found problems"
    echo "Lint passed"
}
