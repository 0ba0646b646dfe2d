# One library per folder of src/, and the two rules of the layout:
#  - A folder uses only folders declared before it. Each target's include path holds only what it
#    declares, so any other #include does not compile.
#  - Only the folders in UNMOOR_SERVER_SIDE may reach sim or physics, even indirectly.

set(UNMOOR_SERVER_SIDE physics sim store engine server script app)

# The standard headers and GLM, compiled once for all.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pch.cpp CONTENT "")
add_library(unmoor_pch OBJECT ${PROJECT_BINARY_DIR}/pch.cpp)
target_link_libraries(unmoor_pch PUBLIC Found::glm Threads::Threads)
set(UNMOOR_PCH_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <condition_variable> <cstring> <deque> <filesystem> <format>
    <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>
    <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_precompile_headers(unmoor_pch PRIVATE ${UNMOOR_PCH_HEADERS})

# Compiles the files of each subfolder as one, since most of a file's time goes to the headers that they share.
function(unmoor_unite target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNMOOR_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# unmoor_layer(NAME [USES folders...] [LINKS libraries...] [PCH headers...] [SOURCES files...])
# LINKS stay private. PCH gives the folder a precompiled header of its own. SOURCES defaults to every .cpp in it.
function(unmoor_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;PCH;SOURCES")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
    endif()
    set(target unmoor_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    unmoor_unite(${target} ${arg_SOURCES})

    set(include_root ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${include_root}/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${include_root})

    foreach(used IN LISTS arg_USES)
        if(NOT TARGET unmoor_${used})
            message(FATAL_ERROR "src/${name} uses ${used}, which is not a layer below it")
        endif()
        if(used IN_LIST UNMOOR_SERVER_SIDE AND NOT name IN_LIST UNMOOR_SERVER_SIDE)
            message(FATAL_ERROR "src/${name} may not use ${used}: that would let it reach the simulation")
        endif()
        target_link_libraries(${target} PUBLIC unmoor_${used})
    endforeach()
    target_link_libraries(${target} PUBLIC Found::glm Threads::Threads PRIVATE ${arg_LINKS})

    if(arg_PCH)
        target_precompile_headers(${target} PRIVATE ${UNMOOR_PCH_HEADERS} ${arg_PCH})
    else()
        target_precompile_headers(${target} REUSE_FROM unmoor_pch)
    endif()
endfunction()
