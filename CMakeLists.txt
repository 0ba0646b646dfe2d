cmake_minimum_required(VERSION 3.29)
project(unmoor VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")

option(UNMOOR_TESTS "Build the tests" ON)
option(UNMOOR_UNITY "Compile the files of each folder as one" ON)

# Fused multiply-add would make results depend on what the compiler happens to inline.
add_compile_options(-march=x86-64-v3 -ffp-contract=off -fno-math-errno
                    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
add_subdirectory(src)

# The programs look for their data in ../share/unmoor.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share/unmoor)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${CMAKE_BINARY_DIR}/share/unmoor/data SYMBOLIC)
file(CREATE_LINK ${UNMOOR_FONT} ${CMAKE_BINARY_DIR}/share/unmoor/font.ttf SYMBOLIC)

if(UNMOOR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
