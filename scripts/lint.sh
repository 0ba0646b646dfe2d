# shellcheck shell=bash
# The formatter and the linters. Source it after common.sh.

: "${root:?}" "${cache:?}" "${build:?}"

cpp_files() {
    find src tests include examples -name '*.cpp' -o -name '*.hpp' | sort
}

# Prints the types that two files of src define in one namespace.
duplicate_types() {
    # shellcheck disable=SC2016 # The dollar signs are awk's.
    find src -name '*.[ch]pp' -print0 | xargs -0 awk '
        FNR == 1 { depth = 0 }
        /^namespace.*\{$/ { scope[depth + 1] = scope[depth] "::" (NF > 2 ? $2 : FILENAME); ++depth }
        /^}  \/\/ namespace/ { --depth }
        /^(struct|class) [A-Za-z0-9]+ (final |:|\{)/ { print scope[depth] "::" $2 }' | sort | uniq -d
}

format_sources() {
    local linters
    linters=$(environment environment-lint.yml) || exit 1
    cd "$root" || exit 1
    cpp_files | xargs "$linters/bin/clang-format" -i
    "$linters/bin/biome" format --write
}

# Prints the files of a new compile database. usage: list_units DATABASE UNITY
list_units() {
    # Clang cannot read GCC's precompiled headers, so it gets databases of its own.
    configure "$1" -DUNMOOR_UNITY="$2" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >"$build/tidy.log" 2>&1 ||
        die "CMake failed: see $build/tidy.log"
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json" | sort
}

# Prints the files that only the browser's client has. usage: list_web_units DATABASE
list_web_units() {
    configure_web "$1" -DUNMOOR_UNITY=OFF -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >"$build/tidy.log" 2>&1 ||
        die "CMake failed: see $build/tidy.log"
    # Emscripten takes this flag itself, and Clang would refuse it.
    sed -i 's/ -mavx2//' "$1/compile_commands.json"
    printf '%s\n' "$root"/src/*/*_web.cpp "$root"/src/web/*.cpp
}

# Checks the files on standard input. usage: tidy LINTERS DATABASE CHECKS [TOOLCHAIN]
tidy() {
    xargs -r -d '\n' -P "$(nproc)" -n 1 scripts/tidy-file.sh "${4:-${toolchain:?}}" "$1" "$2" "$cache/tidy" "$3" ||
        die "clang-tidy found problems"
}

# Has the game write out each program as it assembles it, in every variant, and compiles and links those with glslang.
# usage: check_shaders GLSLANG
check_shaders() {
    local dump="$build/shaders" file
    rm -rf "$dump"
    UNMOOR_SHADER_DUMP="$dump" UNMOOR_LOG=warning "$build/bin/unmoor" sim scripts/shaders.lua -- "$dump" ||
        die "the game could not load its shaders"
    # A program is written as VERTEX+FRAGMENT+VARIANT.vert and .frag. A file that only a window loads is compiled alone.
    for file in data/shaders/*.vert data/shaders/*.frag; do
        [[ -z "$(find "$dump" -name "${file##*/}+*" -o -name "*+${file##*/}+*")" ]] || continue
        {
            echo "#version 330 core"
            [[ "$file" == *.vert ]] || echo "#define FRAGMENT"
            cat data/shaders/common.glsl "$file"
        } | "$1" --quiet --stdin -S "${file##*.}" || die "glslang found problems in $file"
    done
    # The folder "web" in there has each once more, as a browser gets it.
    # shellcheck disable=SC2016 # The dollar signs are the inner shell's.
    find "$dump" -name '*.vert' -print0 |
        xargs -0 -P "$(nproc)" -n 1 bash -c '"$0" --quiet -l "$1" "${1%.vert}.frag"' "$1" ||
        die "glslang found problems"
}

lint() {
    local linters
    linters=$(environment environment-lint.yml) || exit 1
    cd "$root" || exit 1

    echo "clang-format"
    cpp_files | xargs "$linters/bin/clang-format" --dry-run --Werror || die "./check --format mends the layout"

    echo "type names"
    duplicate_types | (! grep .) || die "the linker would mix up the members of these types, which share a name"

    echo "shellcheck"
    "$linters/bin/shellcheck" --external-sources run check .ci/run scripts/*.sh tests/*/*.sh ||
        die "shellcheck found problems"

    echo "lua-language-server"
    "$linters/bin/lua-language-server" --check="$root/data" --configpath="$root/.luarc.json" --checklevel=Warning \
        --logpath="$build/luals" --metapath="$build/luals/meta" || die "the Lua type check found problems"

    echo "biome and tsc"
    "$linters/bin/biome" ci --error-on-warnings || die "biome found problems; ./check --format mends the layout"
    CONDA_PREFIX="$linters" PATH="$linters/bin:$PATH" tsc --project web || die "the page's type check found problems"

    echo "glslang"
    check_shaders "$linters/bin/glslang"

    echo "clang-tidy"
    mkdir -p "$cache/tidy"
    # Most of its time goes to the headers that a folder's files share, so it reads them as one.
    list_units "$build/tidy" ON | tidy "$linters" "$build/tidy" ''
    # This check sees only the file that it is given, so the files that have a using-declaration are read again, alone.
    list_units "$build/tidy-apart" OFF | { xargs -d '\n' grep -lE '^ *using [a-zA-Z_:]+::[a-zA-Z_]+;' || true; } |
        tidy "$linters" "$build/tidy-apart" '-*,misc-unused-using-decls'
    list_web_units "$build/tidy-web" | tidy "$linters" "$build/tidy-web" '' "${emscripten:?}"
    echo "Lint passed"
}
