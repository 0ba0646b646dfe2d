# Every outside library, as an imported target.

# Declares Found::<name> for a library that ships no CMake package.
function(unmoor_find name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "LIBRARY;FOLDERS")
    find_path(UNMOOR_${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDERS} REQUIRED)
    add_library(Found::${name} INTERFACE IMPORTED)
    target_include_directories(Found::${name} INTERFACE ${UNMOOR_${name}_INCLUDE_DIR})
    if(arg_LIBRARY)
        find_library(UNMOOR_${name}_LIBRARY NAMES ${arg_LIBRARY} REQUIRED)
        target_link_libraries(Found::${name} INTERFACE ${UNMOOR_${name}_LIBRARY})
    endif()
endfunction()

find_package(Threads REQUIRED)
find_package(Jolt REQUIRED)
find_package(libdeflate REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(zstd REQUIRED)
unmoor_find(glm HEADER glm/glm.hpp)
unmoor_find(png HEADER png.h LIBRARY png16 png)
unmoor_find(sqlite HEADER sqlite3.h LIBRARY sqlite3)
unmoor_find(utf8proc HEADER utf8proc.h LIBRARY utf8proc)

if(UNMOOR_PROGRAMS)
    find_package(CLI11 REQUIRED)
    find_package(OpenSSL 3 REQUIRED)
    unmoor_find(asio HEADER asio.hpp)
    unmoor_find(lua HEADER lua.hpp LIBRARY lua5.4 lua FOLDERS lua5.4)
endif()

if(UNMOOR_GAME)
    find_package(OpenAL CONFIG REQUIRED)
    find_package(SDL3 REQUIRED)
    unmoor_find(epoxy HEADER epoxy/gl.h LIBRARY epoxy)
    unmoor_find(freetype HEADER ft2build.h LIBRARY freetype FOLDERS freetype2)
    find_file(UNMOOR_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/TTF REQUIRED)
endif()

# Jolt's target asks for features that the packaged library was built without, and the two must agree.
get_target_property(jolt_defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${jolt_defines}" jolt_defines)
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_defines};JPH_NO_DEBUG")
