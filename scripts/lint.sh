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
    mkdir -p "$build/tidy" "$cache/tidy"
    # clang cannot read GCC's precompiled headers, so it gets a compile database without them.
    sed -E 's/ -Winvalid-pch//; s/ -fpch-preprocess//; s/ -include .*cmake_pch\.hxx(\\")?//' \
        "$build/compile_commands.json" >"$build/tidy/compile_commands.json"
    find src tests -name '*.cpp' | sort |
        xargs -P "$(nproc)" -n 1 scripts/tidy-file.sh "${toolchain:?}" "$linters" "$build" "$cache/tidy" ||
        die "clang-tidy found problems"
    echo "Lint passed"
}
