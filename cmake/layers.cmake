# One library per folder of src/, and the three rules of the layout:
#  - A folder uses only folders declared before it. Each target's include path holds only what it
#    declares, so any other #include does not compile.
#  - A folder of code has no folders in it, since those could include each other. With the first rule, no cycle builds.
#  - Only the systems and the folders in UNMOOR_SERVER_SIDE may reach the simulation or physics, even indirectly.

set(UNMOOR_SERVER_SIDE physics world game store engine server script app)

# The standard headers and GLM, compiled once for all. The simulation's folders share `unmoor_world_pch` in its place.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pch.cpp CONTENT "")
add_library(unmoor_pch OBJECT ${PROJECT_BINARY_DIR}/pch.cpp)
target_link_libraries(unmoor_pch PUBLIC Found::glm Threads::Threads)
set(UNMOOR_PCH_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <condition_variable> <cstring> <deque> <filesystem> <format>
    <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
    <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_precompile_headers(unmoor_pch PRIVATE ${UNMOOR_PCH_HEADERS})

# Compiles the files of each folder together, since most of a file's time goes to the headers that they share. With
# BATCH, a folder is split into parts of that many files, which keeps more cores busy.
function(unmoor_unite target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BATCH" "")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNMOOR_UNITY} UNITY_BUILD_MODE GROUP)
    set(count 0)
    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        if(arg_BATCH)
            math(EXPR part "${count} / ${arg_BATCH}")
            math(EXPR count "${count} + 1")
            string(APPEND group _${part})
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Lets a target and its users include "FOLDER/…", and nothing else of src/ by that way.
function(unmoor_expose target folder)
    file(GLOB entries LIST_DIRECTORIES true CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*)
    foreach(entry IN LISTS entries)
        if(IS_DIRECTORY ${entry})
            message(FATAL_ERROR "src/${folder} has a folder in it, ${entry}: make that a layer of its own")
        endif()
        file(STRINGS ${entry} detours REGEX "^#include [\"<]\\.\\./")
        if(detours)
            message(FATAL_ERROR "${entry} includes another folder by a relative path: ${detours}")
        endif()
    endforeach()
    set(include_root ${PROJECT_BINARY_DIR}/include/${target})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${include_root}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${include_root}/${folder} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${include_root})
endfunction()

# unmoor_layer(FOLDER [USES layers...] [LINKS libraries...] [PCH headers...] [SOURCES files...] [BATCH count])
# The layer is named after the last part of FOLDER. LINKS stay private. PCH gives the folder a precompiled header of its
# own. SOURCES defaults to every .cpp in it. Files that end in _web.cpp are only for the browser, and those in _native.cpp
# or _linux.cpp only for the programs.
function(unmoor_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BATCH" "USES;LINKS;PCH;SOURCES")
    cmake_path(GET folder FILENAME name)
    if(folder MATCHES "^systems/")
        list(APPEND UNMOOR_SERVER_SIDE ${name})
        set(UNMOOR_SERVER_SIDE ${UNMOOR_SERVER_SIDE} PARENT_SCOPE)
        set(UNMOOR_SYSTEMS ${UNMOOR_SYSTEMS} ${name} PARENT_SCOPE)
    endif()
    foreach(used IN LISTS arg_USES)
        if(NOT TARGET unmoor_${used})
            message(FATAL_ERROR "src/${folder} uses ${used}, which is not a layer below it")
        endif()
        if(used IN_LIST UNMOOR_SERVER_SIDE AND NOT name IN_LIST UNMOOR_SERVER_SIDE)
            message(FATAL_ERROR "src/${folder} may not use ${used}: that would let it reach the simulation")
        endif()
    endforeach()

    if(NOT arg_SOURCES)
        file(GLOB arg_SOURCES CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    endif()
    if(EMSCRIPTEN)
        list(FILTER arg_SOURCES EXCLUDE REGEX "_(linux|native)\\.cpp$")
        # The browser does the work of these libraries.
        set(arg_LINKS "")
    else()
        list(FILTER arg_SOURCES EXCLUDE REGEX "_web\\.cpp$")
    endif()
    set(target unmoor_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    if(NOT arg_BATCH)
        set(arg_BATCH 0)
    endif()
    unmoor_unite(${target} ${arg_SOURCES} BATCH ${arg_BATCH})
    unmoor_expose(${target} ${folder})
    list(TRANSFORM arg_USES PREPEND unmoor_)
    target_link_libraries(${target} PUBLIC ${arg_USES} Found::glm Threads::Threads PRIVATE ${arg_LINKS})

    if(arg_PCH)
        target_precompile_headers(${target} PRIVATE ${UNMOOR_PCH_HEADERS} ${arg_PCH})
    elseif(name IN_LIST UNMOOR_SERVER_SIDE)
        target_precompile_headers(${target} REUSE_FROM unmoor_world_pch)
    else()
        target_precompile_headers(${target} REUSE_FROM unmoor_pch)
    endif()
endfunction()
